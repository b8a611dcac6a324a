import re
from concurrent.futures import ThreadPoolExecutor

from tests import servers
from tests.remote import RemoteClub


def test_no_link_is_refused_while_a_damaged_database_is_being_restored(own_server):
    club = RemoteClub(own_server)
    match = club.start()
    own_server.stop()
    (own_server.folder / "konchinka.sqlite3").write_bytes(10_000 * b"\xff")
    own_server.start()
    laptop = servers.client(base_url=own_server.url, follow_redirects=True, timeout=60)
    link = re.search(r'href="(/computer/restore/[^"]+)"', laptop.get(own_server.page_link).text)[1]
    form = {"csrfmiddlewaretoken": laptop.cookies["csrftoken"], "seen": ""}

    def status():
        return club.http.get(f"matches/{match['id']}").status_code

    statuses = {status()}
    with ThreadPoolExecutor() as pool:
        restoring = pool.submit(laptop.post, link, data=form)
        while not restoring.done():
            statuses.add(status())
    assert statuses | {status()} == {503, 200}
