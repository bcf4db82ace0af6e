"""Hostile files get a clear refusal from the real command, under a cap on memory and CPU time."""

import resource
import struct
import subprocess
import zipfile
import zlib

import pytest

MEMORY, CPU_SECONDS = 1500 << 20, 30


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("rows.csv", "w") as member:
        for _ in range(100):
            member.write(b"0" * (1 << 20))


def pixel_bomb(path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")
    )


def oversized(path):
    with path.open("wb") as file:
        file.write(b"id,text\n")
        file.truncate(5 << 30)


def text(content):
    return lambda path: path.write_text(content)


_ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ha"}">' for n in range(12))
FILES = {
    "bomb.zip": ("choice", zip_bomb),
    "huge.csv": ("choice", oversized),
    "huge.png": ("tagging", pixel_bomb),
    "deep.json": ("tagging", text("[" * 500_000)),
    "deep.xml": ("anaphora", text("<a>" * 500_000)),
    "entities.xml": ("anaphora", text(f"<!DOCTYPE a [{_ENTITIES}]><a>&e11;</a>")),
    "entities.rdf": ("tagging", text(f"<!DOCTYPE a [{_ENTITIES}]><a>&e11;</a>")),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_by_name(site, name):
    kind, write = FILES[name]
    write(site.folder / name)
    command = [*site.program, "import", "p", name, "--kind", kind]
    done = subprocess.run(
        command, env=site.environment, cwd=site.folder, capture_output=True, text=True, preexec_fn=cap
    )
    (site.folder / name).unlink()
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert done.stderr.splitlines()[-1].startswith(f"crowdgame: {name}")
