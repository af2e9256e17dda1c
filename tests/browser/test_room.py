import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import LAPTOP, ROOT, free_port, serve, wait_until_healthy
from playground.lessons.catalogue import find_lessons
from tests.browser.driving import (
    PHONE,
    download,
    expect_iteration,
    go_to,
    nudge,
    press,
    settle,
    stage,
    table,
)
from tests.browser.mishaps import forget, new_tab, restartable_server, wait_for_connection


def expect_step(pages, step):
    for page in pages:
        expect(page.locator(".lesson-trail [aria-current]")).to_have_text(step)


def expect_tally(presenter, words):
    expect(presenter.locator(".room-tally")).to_contain_text(words)


def move(page, label):
    """These buttons' names end in their keys."""
    page.get_by_role("button", name=label).first.click()


def start_room(presenter):
    press(presenter, "Start a room")
    return presenter.get_by_test_id("room-code").inner_text()


@pytest.fixture
def open_browser(browser):
    """Each is a visitor of its own, at any address."""
    faults = []
    with ExitStack() as contexts:

        def open_at(url, **options):
            page = contexts.enter_context(browser.new_context(**options)).new_page()
            page.set_default_timeout(40_000)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.goto(url)
            return page

        yield open_at
    assert not faults


def test_a_presenter_and_three_students_through_a_lesson(open_browser):
    lesson, port = find_lessons()[0]["seed"], free_port()
    wrong = next(guess for guess in lesson.guesses if guess != lesson.right_guess)
    with serve(port=port) as server:
        presenter = open_browser(f"{server.url}/lessons", viewport=LAPTOP)
        code, students = start_room(presenter), []
        count = presenter.get_by_test_id("room-count")
        for joined in ("1", "2"):
            students.append(open_browser(f"{server.url}/lessons?room={code}", **PHONE))
            expect(count).to_have_text(joined)
        presenter.get_by_role("button", name=lesson.title).click()
        students.append(late := open_browser(f"{server.url}/lessons", viewport=LAPTOP))
        late.get_by_label("Room code").fill(code.lower())
        late.keyboard.press("Enter")
        expect_step(students, "Predict")

        for student, guess in zip(students, (wrong, wrong, lesson.right_guess), strict=True):
            student.get_by_role("button", name=guess).click()
        expect_tally(presenter, "3 of 3 have predicted")
        expect(table(presenter, "The room's predictions")).to_have_count(0)
        second_tab = students[1].context.new_page()
        second_tab.goto(f"{server.url}/lessons?room={code}")
        second_tab.get_by_role("button", name=lesson.right_guess).click()
        press(presenter, "Reveal the votes")
        votes = [{wrong: "1", lesson.right_guess: "2"}.get(guess, "0") for guess in lesson.guesses]
        expect(table(presenter, "The room's predictions").locator("td")).to_have_text(votes)
        expect(table(late, "The room's predictions")).to_be_visible()
        expect(count).to_have_text("3")
        second_tab.close()

        presenter.reload()
        move(presenter, "Next")
        expect_step(students, "Run")
        expect(late).to_have_url(re.compile(f"lesson=seed&step=run&room={code}$"))
        for student in students:
            expect_iteration(student, 0)
            press(student, "Skip to end")
        press(presenter, "Show everyone's results")
        tiles = [re.compile(f"seed {seed}.*% at 1,000") for seed in (1, 2, 3)]
        expect(presenter.locator(".room-wall figcaption")).to_have_text(tiles)

        move(students[0], "Previous")  # which moves nobody else
        expect_step(students[:1], "Predict")
        go_to(late, "Softmax")
        move(presenter, "Next")
        expect_step([presenter, students[1]], "Explain")
        expect_step(students[:1], "Predict")
        press(students[0], "Rejoin")
        late.get_by_role("link", name=f"Back to room {code}").click()
        expect_step(students, "Explain")
        for page in (presenter, *students):
            settle(page)

    for page in (presenter, *students):
        wait_for_connection(page, False)
    with serve(port=port):
        for page in (presenter, *students):
            wait_for_connection(page)
        presenter.reload()
        expect(count).to_have_text("3")
        move(presenter, "Next")
        expect_step(students, "Challenge")
        expect_tally(presenter, "0 of 3 have solved it. The others: 3 not started.")
        press(students[0], "Skip to end")
        expect_iteration(late, 0)
        before = stage(late).get_attribute("data-run")
        nudge(late, "Hidden units", "End")
        expect(stage(late)).not_to_have_attribute("data-run", before)
        press(late, "Skip to end")
        expect_tally(presenter, "1 of 3 have solved it")
        expect_tally(presenter, "1 not started")

        for step in ("Explain", "Run"):
            move(presenter, "Previous")
            expect_step([presenter, *students], step)
        for student in students:  # following has discarded nothing
            expect_iteration(student, 1000)
        press(presenter, "Contents")
        page = download(late, "Download my page").read_text(encoding="utf-8")
        assert lesson.right_guess in page
        assert "hidden_units=64" in page
        press(presenter, "End the room")
        expect(late.get_by_text(f"Room {code} has ended")).to_be_visible()
        for page in (presenter, *students):
            page.goto("about:blank")


def test_one_tab_steers_and_a_restart_neither_loses_a_student_nor_undoes_the_end(open_browser):
    lesson = find_lessons()[0]["seed"]
    with restartable_server() as server:
        presenter = open_browser(f"{server.url}/lessons", viewport=LAPTOP)
        code = start_room(presenter)
        presenter.get_by_role("button", name=lesson.title).click()
        student = open_browser(f"{server.url}/lessons?room={code}", viewport=LAPTOP)
        student.get_by_role("button", name=lesson.right_guess).click()
        expect_tally(presenter, "1 of 1 have predicted")

        ahead = new_tab(presenter, "/lessons?lesson=xor&step=explain&room=AAAAAA")
        expect(ahead.get_by_text(f"You are presenting room {code}")).to_be_visible()
        expect(ahead.get_by_text("this tab only looks")).to_be_visible()
        expect_step([ahead], "Explain")
        settle(ahead)
        student.reload()
        expect_step([presenter, student], "Predict")

        move(presenter, "Next")
        press(student, "Skip to end")
        press(presenter, "Show everyone's results")
        tile, result = presenter.locator(".room-wall figcaption"), "% at 1,000"
        expect(tile).to_contain_text(result)
        presenter.reload()
        expect(tile).to_contain_text(result)

        go_to(student, "Activations")
        expect(student.get_by_role("link", name=f"Back to room {code}")).to_be_visible()
        server.stop(presenter, ahead, student)
        server.start(presenter, ahead, student)
        expect(tile).to_contain_text(result)
        press(ahead, "Take over")
        expect(presenter.get_by_text("this tab only looks")).to_be_visible()
        expect_step([ahead], "Run")
        move(ahead, "Previous")
        expect_tally(ahead, "1 of 1 have predicted")
        expect_step([presenter], "Run")

        press(ahead, "Contents")
        press(ahead, "End the room")
        expect(presenter.get_by_test_id("room-code")).to_have_count(0)
        student.goto("about:blank")
        server.stop(presenter, ahead)
        server.start(presenter, ahead)
        student.goto(f"{server.url}/lessons?room={code}")
        expect(student.get_by_text(f"No room has the code {code}")).to_be_visible()
        for page in (presenter, ahead):
            expect(page.get_by_test_id("room-code")).to_have_count(0)


def test_a_phone_follows_a_clicker_through_sliders_large_pictures_and_the_worksheet(visit):
    presenter = visit("/lessons?present=true")
    student = visit(f"/lessons?room={start_room(presenter)}", **PHONE)
    presenter.get_by_role("button", name="Gradient descent").click()
    student.get_by_role("button", name="half as many").click()
    for step in ("Run", "Explain", "Challenge", "Predict"):
        if step == "Explain":
            presenter.get_by_role("slider", name="Learning rate").focus()
        settle(presenter)
        presenter.keyboard.press("PageDown")
        expect_step([presenter, student], step)
    expect(student.get_by_test_id("setup")).to_be_visible()
    press(presenter, "Contents")
    presenter.get_by_role("button", name="Backpropagation").click()
    expect_step([presenter], "Predict")
    for count in (1, 2, 3):
        settle(presenter)
        presenter.keyboard.press("PageDown")
        expect(student.locator(".worksheet h2")).to_contain_text(f"{count}. ")
    press(presenter, "Contents")
    forget(student)
    expect(presenter.get_by_test_id("room-count")).to_have_text("0")


def test_a_guess_changed_after_the_answer_does_not_count(visit):
    page = visit("/lessons?lesson=overfitting")
    page.get_by_role("button", name="It levels off").click()
    for label, step in (("Next", "Run"), ("Next", "Explain"), ("Previous", "Run")):
        move(page, label)
        expect_step([page], step)
    move(page, "Previous")
    page.get_by_role("button", name="and then rises").click()
    expect(page.get_by_text("This guess is not counted")).to_be_visible()
    press(page, "Contents")
    assert "0 of 1 predictions right" in download(page, "Download my page").read_text("utf-8")


def test_a_wrong_code_is_explained(visit):
    page = visit("/lessons?room=<b>1")
    expect(page.get_by_text("A room's code is 6 letters")).to_be_visible()
    page = visit("/lessons?room=AAAAAA")
    expect(page.get_by_text("No room has the code AAAAAA")).to_be_visible()
    press(page, "Go on without the room")
    expect(page).to_have_url(re.compile("/lessons$"))


@contextmanager
def nginx(folder, ports):
    config, port = (ROOT / "docs/nginx.conf").read_text(encoding="utf-8"), free_port()
    for old, new in {" 8080": f" 127.0.0.1:{port}", "8501": ports[0], "8502": ports[1]}.items():
        config = config.replace(f"{old};", f"{new};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid pid; events {}"
    whole = f"{alone} http {{ access_log off; {paths} {config} }}"
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until_healthy(url := f"http://127.0.0.1:{port}/playground")
            yield url
        finally:
            process.terminate()


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_behind_replicas_a_rooms_members_reach_the_same_process(open_browser, tmp_path):
    with (
        serve(base="playground") as one,
        serve(base="playground") as other,
        nginx(tmp_path, (one.port, other.port)) as url,
    ):
        presenter = open_browser(f"{url}/lessons")
        with presenter.expect_event("load"):
            press(presenter, "Start a room")
        code = presenter.get_by_test_id("room-code").inner_text()
        pages = [
            presenter,
            *(open_browser(f"{url}/lessons?room={c}") for c in (code, code.lower())),
        ]
        for page in pages:
            page.wait_for_function(f"performance.getEntries()[0].name.endsWith('{code}')")
            assert {c["name"]: c["value"] for c in page.context.cookies()}[
                "playground_route"
            ] == code
        expect(presenter.get_by_test_id("room-count")).to_have_text("2")
        move(presenter, "Start")
        expect_step(pages, "Predict")
        for page in pages:
            page.goto("about:blank")
