import gevent
from gevent import monkey, socket

from companion.tables.threads import give_way


def test_giving_way_lets_a_request_of_many_steps_finish(monkeypatch):
    monkeypatch.setattr(monkey, "is_module_patched", lambda name: True)
    (app, database), answers = socket.socketpair(), []

    def answer():
        for _ in range(20):
            database.sendall(database.recv(1))

    def ask():
        for _ in range(20):
            app.sendall(b"?")
            answers.append(app.recv(1))

    with app, database:
        both = [gevent.spawn(answer), gevent.spawn(ask)]
        give_way()
        answered = len(answers)
        gevent.joinall(both)
    assert answered == 20
