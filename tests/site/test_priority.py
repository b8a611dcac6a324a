import asyncio

from konchinka_site.serving import priority


def order_of(write_seconds):
    async def both():
        done = []

        async def write(*arguments):
            await asyncio.sleep(write_seconds)
            done.append("write")

        async def read(*arguments):
            done.append("read")

        front = priority.WritesFirst(writes=write, reads=read)
        await asyncio.gather(front.write({}, None, None), front.read({}, None, None))
        return done

    return asyncio.run(both())


def test_a_page_waits_for_a_quick_write(monkeypatch):
    monkeypatch.setattr(priority, "LONGEST_DELAY", 60)
    assert order_of(write_seconds=0.05) == ["write", "read"]


def test_a_page_does_not_wait_out_a_slow_write(monkeypatch):
    monkeypatch.setattr(priority, "LONGEST_DELAY", 0)
    assert order_of(write_seconds=0.2) == ["read", "write"]
