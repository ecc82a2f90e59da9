"""The floor's app, apart from its server so that it is imported after gevent has patched."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from queue import SimpleQueue

from flask import Flask, Response, request
from sqlmodel import Field, Session, SQLModel, create_engine, func, select

_FRAGMENT = "<p>A fixed fragment.</p>" * 290


class Row(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    body: str


def create_app(database: str) -> Flask:
    app, engine = Flask(__name__), create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    shared = engine.dialect.name == "postgresql"
    with engine.begin() as connection:
        if shared:
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")  # both workers make the table
        else:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("PRAGMA synchronous=FULL")
        SQLModel.metadata.create_all(connection)
    streams: defaultdict[str, list[SimpleQueue[int]]] = defaultdict(list)
    versions: Counter[str] = Counter()

    def push(key: str, version: int) -> None:
        if version > versions[key]:
            versions[key] = version
            for stream in streams[key]:
                stream.put(version)

    def relay() -> None:
        import psycopg  # only here, or it would count in the floor's memory on SQLite

        with psycopg.connect(database, autocommit=True) as link:
            link.execute("LISTEN floor")
            for notice in link.notifies():
                key, version = notice.payload.split()
                push(key, int(version))

    if shared:
        threading.Thread(target=relay, daemon=True).start()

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
            session.add(row := Row(body=request.get_data(as_text=True)))
            session.flush()
            version = row.id or 0
            if shared:
                session.exec(select(func.pg_notify("floor", f"{key} {version}")))
            session.commit()
        push(key, version)
        return {"version": version}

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
