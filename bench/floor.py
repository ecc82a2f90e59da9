"""The floor: a bare app on the same stack, which commits one row and pushes a fixed fragment.

It has the product's routes, so that one client drives both.
"""

import sys


def main(port: int, database: str, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    class Floor(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            options = {"bind": f"127.0.0.1:{port}", "worker_class": "gevent", "worker_connections": 8000}
            for name, value in (
                options | {"workers": workers, "keepalive": 60, "control_socket_disable": True}
            ).items():
                self.cfg.set(name, value)

        def load(self) -> object:
            from bench.floor_app import create_app

            return create_app(database)

    Floor().run()


if __name__ == "__main__":
    given = dict(zip(sys.argv[2::2], sys.argv[3::2], strict=True))
    main(int(given["--port"]), given["--database"], int(given.get("--workers", 1)))
