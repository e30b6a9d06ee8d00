"""An OTLP/HTTP receiver on loopback, built on the official protobuf definitions."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import (
    ExportLogsServiceRequest,
    ExportLogsServiceResponse,
)

PROTOBUF = {"Content-Type": "application/x-protobuf"}


def accept(_request):
    return 200, PROTOBUF, b""


def refuse(status, headers=None, body=b""):
    return lambda _request: (status, headers or {}, body)


def reject(count, message):
    partial = {"rejected_log_records": count, "error_message": message}
    return refuse(
        200, PROTOBUF, ExportLogsServiceResponse(partial_success=partial).SerializeToString()
    )


def log_records(request):
    scopes = (scope for resource in request.resource_logs for scope in resource.scope_logs)
    return [record for scope in scopes for record in scope.log_records]


class Receiver:
    """`answer` gives the status, headers and body for a request, or None to hang up on it."""

    def __init__(self):
        self.answer = accept
        self.requests = []  # those that it stored
        self.headers = []
        self.paths = []
        self._port = 0
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}"

    def records(self):
        found = (record for request in self.requests for record in log_records(request))
        return [json.loads(record.body.string_value) for record in found]

    def ids(self):
        return [record["id"] for record in self.records()]

    def start(self):
        self._server = HTTPServer(("127.0.0.1", self._port), _Handler)
        self._server.receiver = self
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        data = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Content-Encoding"] == "gzip":
            data = gzip.decompress(data)
        request = ExportLogsServiceRequest.FromString(data)
        receiver.headers.append(self.headers)
        receiver.paths.append(self.path)
        answer = receiver.answer(request)
        if answer is None or answer[:2] == (200, PROTOBUF):
            receiver.requests.append(request)
        if answer is None:
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
