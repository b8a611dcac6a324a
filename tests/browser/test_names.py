"""Namesakes on a small phone."""

from playwright.sync_api import expect

ALIKE = ["Александр Константинович Преображенский", "Александр Константинович Преображенцев"]


def test_namesakes_go_by_surname_on_the_sheet_and_by_whole_names_in_its_money(phone, club):
    match = club.start([*ALIKE, "Дядя Коля", "Бабушка"], amount="5")
    club.play(match, *2 * [[0, 0, 0, 5]])
    phone.join(club, match).shows(0, 0, 0, 10)
    expect(phone.find("bdi.name").first).to_have_text("Преобр-ский")
    expect(phone.find(".record")).to_be_in_viewport(ratio=1)
    phone.enter_awards(3, 3, [3], [3])
    phone.is_saved()
    phone.tap("в чат")
    phone.page.get_by_label("С деньгами").check()
    assert "Дядя Коля → Бабушка 75" in phone.find(".picture img").get_attribute("alt")


def test_whom_i_pay_is_in_view_once_i_have_said_who_i_am(phone, club):
    names = [*ALIKE, *(f"Игрок {number}" for number in range(16))]
    for name in names:
        club.player(name)
    for table in names[:4], names[4:8]:
        club.play(club.start(table, amount="5"), *3 * [[5, 0, 0, 0]])
    club.start(names[8:12])
    phone.open(club.keys["member"])
    phone.tap(phone.find(".asking a"))
    phone.tap(ALIKE[1])
    debt = phone.find(".menu a").filter(has_text=ALIKE[0])
    box, tabs = debt.bounding_box(), phone.find(".tabs").bounding_box()
    assert box["y"] + box["height"] <= tabs["y"]


def test_namesakes_of_one_evening_are_told_apart_though_they_never_share_a_table(phone, club):
    for uncle in "Дядя Коля", "Дядя Вова":
        phone.join(club, club.paper(club.start([uncle, "Маша"]), [15, 7])).shows(15, 7)
    expect(phone.find(".sheet .name")).to_have_text(["Дядя В.", "Маша"])
    phone.sees("Дядя Вова выигрывает 80")
