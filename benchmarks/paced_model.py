"""An OpenAI-compatible model on loopback, which answers at once or over two seconds.

Usage: paced_model.py PORT. The models are `instant` and `slow`. Jobs get an empty result.
"""

import json
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_WORDS = 20
_USAGE = {"prompt_tokens": 800, "completion_tokens": _WORDS, "total_tokens": 800 + _WORDS}
_PAUSES = {"instant": 0, "slow": 2 / _WORDS}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))

        def part(finish: str | None, **choice: object) -> str:
            choices = [{"index": 0, "finish_reason": finish} | choice]
            usage = {"usage": _USAGE} if finish else {}
            return json.dumps(
                {"id": "r", "created": 1, "model": "paced", "choices": choices} | usage
            )

        parts = [part("stop", message={"role": "assistant", "content": '{"memories": []}'})]
        kind, pause = "application/json", 0.0
        if request.get("stream"):
            events = [part(None, delta={"role": "assistant", "content": "word "})] * _WORDS
            parts = [f"data: {event}\n\n" for event in [*events, part("stop", delta={}), "[DONE]"]]
            kind, pause = "text/event-stream", _PAUSES[request["model"]]
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(sum(map(len, parts))))
        self.end_headers()
        for number, text in enumerate(parts):
            if pause and number < _WORDS:
                time.sleep(pause)
            self.wfile.write(text.encode())


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


if __name__ == "__main__":
    _Server(("127.0.0.1", int(sys.argv[1])), _Handler).serve_forever()
