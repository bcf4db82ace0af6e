from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage


class PathlessStorage(Storage):
    """Like an object store, it has no local paths, so that nothing can lean on them."""

    def __init__(self, location):
        self._files = FileSystemStorage(location)

    def _open(self, name, mode="rb"):
        return File(self._files.open(name, mode).file, name)

    def _save(self, name, content):
        return self._files.save(name, content)

    def delete(self, name):
        self._files.delete(name)

    def exists(self, name):
        return self._files.exists(name)

    def listdir(self, path):
        return self._files.listdir(path)

    def size(self, name):
        return self._files.size(name)
