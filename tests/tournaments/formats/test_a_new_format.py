from tests.factories import NAMES
from tests.remote import RemoteClub
from tests.servers import Server, copy_of_the_code, migrated

MODULE = """
from tournaments.formats.format import Format
from tournaments.formats.tables import Stage, Table


class Neighbours(Format):
    kind, title, about = "neighbours", "Neighbours", "Always the next seed."
    tie_breaks, is_open_ended = ["wins"], True

    def draw(self, event, number, random):
        seeds = [each.player for each in event.entrants]
        pairs = zip(seeds[::2], seeds[1::2])
        return [Table(Stage.MAIN, number, index, pair) for index, pair in enumerate(pairs)]
"""


def test_one_new_module_is_a_format_for_the_api_and_the_pages(tmp_path):
    program = copy_of_the_code(tmp_path)
    (tmp_path / "tournaments/formats/kinds/neighbours.py").write_text(MODULE)
    with Server(migrated(tmp_path / "data"), program=program) as server:
        club = RemoteClub(server)
        club.play_tables(cup := club.tournament(NAMES, format="neighbours", rounds=1))
        assert cup["tables"][0]["players"] == [club.player(name) for name in NAMES[:2]]
        assert club.board(cup)["status"] == "finished"
        assert (
            "Always the next seed."
            in club.http.get(f"{server.url}/clubs/{club.id}/tournaments/new").text
        )
        assert "Neighbours" in club.http.get(f"{server.url}/tournaments/{cup['id']}").text
