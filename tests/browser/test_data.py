import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, serve
from playground.files import load
from tests.browser.driving import (
    chosen_data_set,
    download,
    expect_iteration,
    go_to,
    open_panel,
    pick,
    press,
    settle,
    stage,
    table,
    upload,
)

MARKUP = "<img src=x>*b* :red[r] $x$"
TABLE = f"a,b,{MARKUP},kind\n" + "".join(
    f"{n % 7},{n % 2 + n / 100},{n % 5},{['<b>low</b>', '[high](x)'][n % 2]}\n" for n in range(60)
)


def drag(page, start, end):
    box = page.locator(".board canvas").bounding_box()
    page.mouse.move(box["x"] + start[0], box["y"] + start[1])
    page.mouse.down()
    page.mouse.move(box["x"] + end[0], box["y"] + end[1], steps=4)
    page.mouse.up()


def expect_points(page, count):
    expect(page.locator(".board canvas")).to_have_attribute("data-points", str(count))


def test_a_drawing_is_trained_saved_and_opened_by_another_visitor(visit):
    page = visit("/data")
    expect_points(page, 0)
    for x in (100, 150, 200):  # quicker than the server answers
        drag(page, (x, 100), (x, 100))
    expect_points(page, 3)
    page.get_by_label("Eraser").check()
    drag(page, (100, 100), (100, 100))
    expect_points(page, 2)
    press(page, "Undo")
    expect_points(page, 3)
    page.get_by_label("Class C").check()
    drag(page, (100, 400), (400, 400))
    press(page, "Train on this drawing")
    press(page, "Skip to end")
    expect_iteration(page, 1000)
    expect(stage(page)).to_have_attribute("data-score", "1")
    open_panel(page, "Save and export")
    expect(page.get_by_text("It also holds your data")).to_be_visible()
    saved = download(page, "Save the network")
    assert load(saved).classes == ["A", "C"]

    other = visit(page.url)
    expect(other.get_by_text("which a link cannot carry")).to_be_visible()
    open_panel(other, "Save and export")
    upload(other, saved.read_bytes())
    expect_iteration(other, 1000)
    loss = float(stage(page).get_attribute("data-loss"))
    assert float(stage(other).get_attribute("data-loss")) == pytest.approx(loss, rel=1e-9)


def test_points_can_be_drawn_by_touch_and_by_keyboard(visit):
    page = visit("/data", has_touch=True)
    page.locator(".board canvas").tap()
    page.locator(".board canvas").press("ArrowUp")
    page.keyboard.press("Space")
    expect_points(page, 2)


def test_an_upload_trains_its_text_stays_text_and_a_bad_file_loses_nothing(visit):
    page = visit("/data?view=table")
    upload(page, TABLE.encode())
    expect(page.get_by_role("button", name="Train on 60 rows")).to_be_visible()
    upload(page, b"PK\x03\x04")
    expect(page.get_by_text("This is a workbook")).to_be_visible()
    press(page, "Train on 60 rows")
    press(page, "Skip to end")
    expect(stage(page)).to_have_attribute("data-score", "1")
    expect(page.locator(".stage-note")).to_contain_text("A slice")
    surface = page.get_by_test_id("surface")
    before = surface.evaluate("canvas => canvas.toDataURL()")
    press(page, "Choose the slice")
    pick(page, "Across", MARKUP)
    page.wait_for_function(
        "([canvas, old]) => canvas.toDataURL() !== old", arg=[surface.element_handle(), before]
    )
    expect_iteration(page, 1000)
    open_panel(page, "Inspect")
    expect(table(page, "Prediction").locator("tbody th")).to_have_text(["<b>low</b>", "[high](x)"])
    expect(page.locator("[data-chart=confusion]")).to_contain_text("<b>low</b>")
    expect(page.get_by_test_id("stNumberInput").last).to_contain_text("<img src=x>*b*")
    go_to(page, "Backprop")
    pick(page, "Network", "From the Train page")
    expect(page.get_by_text("Update 1,001")).to_be_visible()
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_pasted_table_takes_another_target(visit):
    page = visit("/data?view=table")
    page.get_by_role("textbox", name="Or paste").fill(TABLE.replace(",", "\t"))
    press(page, "Read the pasted table")
    pick(page, "Target", "b")
    expect(page.get_by_text("Gave each category its own input")).to_be_visible()
    press(page, "Train on 60 rows")
    expect(stage(page)).to_contain_text("R²")


def test_a_question_is_answered_a_reading_changed_and_a_category_picked(visit):
    page = visit("/data?view=table")
    rows = (f"0{n % 9 + 1}/02/2001\t{10115 + n % 2}\t{200 + n}.946 €\n" for n in range(40))
    page.get_by_role("textbox", name="Or paste").fill("sold\tpostcode\tprice\n" + "".join(rows))
    press(page, "Read the pasted table")
    expect(page.get_by_text("Say which the decimal mark is")).to_be_visible()
    pick(page, "Decimal mark", "comma (1,5)")
    expect(page.get_by_text("Say which comes first")).to_be_visible()
    pick(page, "Dates start with", "the day")
    expect(page.get_by_text("Read “sold” as dates")).to_be_visible()
    pick(page, "Categories", "postcode")
    expect(page.get_by_text("“postcode” (2 values)")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Train on 40 rows")
    press(page, "Skip to end")
    expect_iteration(page, 1000)
    open_panel(page, "Inspect")
    answer = table(page, "Prediction").locator("tbody td")
    expect(answer).to_have_text(re.compile(r"^2\d\d\.\d{3} €$"))
    expect(page.get_by_role("textbox", name="sold")).to_have_value(re.compile(r"^2001-..-..$"))
    before = answer.inner_text()
    other = {"10115": "10116", "10116": "10115"}
    pick(page, "postcode", other[page.get_by_role("combobox", name="postcode").input_value()])
    expect(answer).not_to_have_text(before)


def test_a_file_over_the_limit_is_refused_in_words(visit, tmp_path):
    (path := tmp_path / "large.csv").write_bytes(b"1,2\n" * 6_000_000)
    page = visit("/data?view=table")
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text("it is larger than 20 MB")).to_be_visible()


def test_the_encoding_on_offer_is_that_of_the_browsers_language(visit):
    page = visit("/data?view=table", locale="pl-PL")
    upload(page, "waga;długość\n1;2\n3;7\n4;9\n".encode("cp1250"))
    press(page, "Read it in this encoding")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("długość")
    expect(page.get_by_role("combobox", name="Encoding")).to_have_value(re.compile("cp1250"))


def test_every_export_downloads_and_a_library_file_asks_for_its_activator(visit):
    page = visit("/?method=article&activator=sigmoid")
    press(page, "Step")
    open_panel(page, "Save and export")
    expect(page.get_by_text("The network at iteration 1.")).to_be_visible()
    assert "at iteration 1." in download(page, "NumPy script").read_text()
    assert b"Sigmoid" in download(page, "ONNX model").read_bytes()
    assert len(download(page, "Loss history (CSV)").read_bytes().splitlines()) == 3
    assert len(download(page, "Predictions (CSV)").read_bytes().splitlines()) == 5
    assert json.loads(download(page, "For the Mind library").read_text())[0]["numCols"] == 3

    upload(page, b'{"format": "neural-playground", "version": 7}')
    expect(page.get_by_text("from a newer playground")).to_be_visible()
    expect_iteration(page, 1)
    case = json.loads((Path(__file__).parents[1] / "reference/mind-downloads.json").read_text())[0]
    upload(page, json.dumps(case["download"]).encode())
    page.get_by_test_id("stRadio").get_by_text("sigmoid", exact=True).click()
    answers = [f"{prediction:.3f}" for (prediction,) in case["predictions"]]
    expect(page.locator(".stage-answer")).to_have_text(answers)


def test_a_drawing_survives_a_reload_and_a_saved_one_returns_to_the_board(visit):
    page = visit("/data")
    press(page, "Moons")
    expect_points(page, 300)
    press(page, "Train on this drawing")
    open_panel(page, "Save and export")
    saved = download(page, "Save the network").read_bytes()

    other = visit("/data")
    drag(other, (100, 100), (100, 100))
    expect(other.get_by_text("1 points")).to_be_visible()
    reload(other)
    expect_points(other, 1)
    go_to(other, "Train")
    open_panel(other, "Save and export")
    upload(other, saved)
    expect(chosen_data_set(other)).to_have_accessible_name("Your drawing")
    go_to(other, "Data")
    expect_points(other, 300)
    reload(other)
    press(other, "Undo")
    expect_points(other, 1)
    other.get_by_role("button", name="Forget my work").click()
    press(other, "Forget it all")
    expect_points(other, 0)


def reload(page):
    settle(page)
    page.reload()


def test_a_table_and_its_choices_survive_a_reload_and_a_restart(browser):
    page, port = browser.new_page(), free_port()
    with serve(port=port) as server:
        page.goto(f"{server.url}/data?view=table")
        upload(page, TABLE.encode())
        pick(page, "Target", "b")
        pick(page, "Categories", "a")
        expect(page.get_by_text("“a” (7 values)")).to_be_visible()
        reload(page)
        expect(page.get_by_text("“a” (7 values)")).to_be_visible()
    with serve(port=port):
        page.reload()
        expect(page.get_by_role("combobox", name="Target")).to_have_value("b")
        expect(page.get_by_text("“a” (7 values)")).to_be_visible()
        press(page, "Train on 60 rows")
        expect(stage(page)).to_contain_text("R²")
    page.close()


def test_a_file_opens_over_other_own_data_and_is_saved_again_whole(visit):
    page = visit("/data?view=table")
    page.get_by_role("textbox", name="Or paste").fill(TABLE)
    press(page, "Read the pasted table")
    press(page, "Train on 60 rows")
    for iteration in (1, 2, 3):
        press(page, "Step")
        expect_iteration(page, iteration)
    open_panel(page, "Save and export")
    expect(page.get_by_text("The network at iteration 3.")).to_be_visible()
    saved = download(page, "Save the network").read_bytes()

    other = visit("/data")
    press(other, "Moons")
    expect_points(other, 300)
    press(other, "Train on this drawing")
    open_panel(other, "Save and export")
    upload(other, saved)
    for _ in range(2):
        expect(chosen_data_set(other)).to_have_accessible_name("Pasted table")
        expect(other.locator(".stage-count")).to_have_text("iteration 3 of 1,000")
        again = json.loads(download(other, "Save the network").read_bytes())
        assert again == json.loads(saved)
        reload(other)
    assert again["run"]["history"]["iteration"] == [0, 1, 2]
    assert again["input_names"] == ["a", "b", MARKUP]


def test_what_is_being_inspected_survives_playing_and_a_reload(visit):
    page = visit("/?dataset=moons&iterations=100000")
    open_panel(page, "Inspect")
    layer, box = page.get_by_role("combobox", name="Layer"), page.get_by_role("spinbutton").last
    pick(page, "Layer", chosen := "output")
    settle(page)
    box.fill("4")
    box.press("Enter")
    settle(page)
    press(page, "Play")
    expect(page.get_by_text("Pause the run to inspect")).to_be_visible()
    press(page, "Pause")
    for _ in range(2):
        expect(layer).to_have_value(chosen)
        expect(box).to_have_value("4")
        reload(page)
