"""The floor's app, apart from its server so that it is imported after gevent has patched."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from queue import SimpleQueue

from flask import Flask, Response, request
from sqlmodel import Field, Session, SQLModel, create_engine

_FRAGMENT = "<p>A fixed fragment.</p>" * 290


class Row(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    body: str


def create_app(database: str) -> Flask:
    app, engine = Flask(__name__), create_engine(database)
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        connection.exec_driver_sql("PRAGMA synchronous=FULL")
    SQLModel.metadata.create_all(engine)
    streams: defaultdict[str, list[SimpleQueue[int]]] = defaultdict(list)
    versions: Counter[str] = Counter()

    @app.get("/health")
    @app.get("/t/<key>")
    def page(key: str = "") -> dict[str, str]:
        return {}

    @app.post("/api/tables")
    def create() -> tuple[dict[str, str], int]:
        return {"key": secrets.token_hex(16)}, 201

    @app.post("/t/<key>/taps")
    def tap(key: str) -> dict[str, int]:
        with Session(engine) as session:
            session.add(Row(body=request.get_data(as_text=True)))
            session.commit()
        versions[key] += 1
        for stream in streams[key]:
            stream.put(versions[key])
        return {"version": versions[key]}

    @app.get("/t/<key>/events")
    def events(key: str) -> Response:
        queue: SimpleQueue[int] = SimpleQueue()
        streams[key].append(queue)
        queue.put(versions[key])

        def body() -> Iterator[str]:
            while True:
                yield f'event: state\ndata:<div data-version="{queue.get()}">{_FRAGMENT}</div>\n\n'

        return Response(body(), mimetype="text/event-stream")

    return app
