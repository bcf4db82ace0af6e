"""Simulated players over HTTP, on loopback only."""

import http.client
import json
import time
from http.cookies import SimpleCookie


class Connection:
    """One browser's connection and cookies, at little cost in CPU, since it shares cores with the server."""

    def __init__(self, port, timeout=120):
        self.http = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.cookies, self.headers = {}, {}

    def request(self, method, path, body=None, headers=None):
        sent = self.headers | (headers or {})
        if isinstance(body, dict | list):
            body, sent["Content-Type"] = json.dumps(body).encode(), "application/json"
        if self.cookies:
            sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        try:
            self.http.request(method, path, body, sent)
            response = self.http.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            self.http.close()
            raise ConnectionError(error) from error
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return response.status, content


class Guest:
    """Plays through the public API. With `patience`, it sends a failed request again, as the browser does."""

    def __init__(self, port, slug="p", patience=0):
        self.connection, self.slug, self.patience = Connection(port), slug, patience
        self.acknowledged = {}  # The body sent, by task.
        self.served = []
        self.retries = 0
        self.reason = self.task = None
        self.connection.headers["Authorization"] = f"Token {self._post(f'projects/{slug}/join')['token']}"

    def _post(self, path, body=None):
        deadline = time.monotonic() + self.patience
        while True:
            try:
                status, content = self.connection.request("POST", f"/api/v1/{path}", body)
            except ConnectionError as error:
                status, content = None, error
            if status == 200:
                return json.loads(content)
            if status not in (None, 503) or time.monotonic() > deadline:
                raise RuntimeError(f"{path}: {status} {content}")
            self.retries += 1
            time.sleep(0.1)

    def _take(self, reply):
        self.task, self.reason = reply["task"], reply.get("reason")
        if self.task and (not self.served or self.served[-1]["id"] != self.task["id"]):
            self.served.append(self.task)
        return self.task

    def next(self):
        return self._take(self._post(f"projects/{self.slug}/next"))

    def answer(self, body):
        task = self.task["id"]
        reply = self._post(f"tasks/{task}/answer", body)
        self.acknowledged[task] = body
        return self._take(reply)
