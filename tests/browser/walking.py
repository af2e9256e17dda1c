"""A visitor who tries whatever controls a page has, found by their roles."""

import numpy as np
from playwright.sync_api import Error

from tests.browser.driving import drag, settle

ROLES = ("slider", "button", "radio", "checkbox", "switch", "combobox", "textbox", "spinbutton")
TEXTS = ("", "0", "8, 4", "-1e9", "1000, 0", "<b>*x*</b>")
NUMBERS = ("0", "1", "2", "-3", "0.5", "1000000")
# Each visible control of the page itself, with its role. Left out are what only explains, what
# opens a dialog of the system's, and the tool bars that show under the pointer alone.
FIND = """roles => {
    const implied = { range: "slider", number: "spinbutton", text: "textbox", textarea: "textbox",
        "select-one": "combobox", submit: "button" };
    const page = "[data-testid=stMain], [data-testid=stSidebarUserContent]";
    const leftOut = `[aria-label^='Help for'], [aria-label=Open], [inert],
        .file-box, [data-testid=stElementToolbar], .modebar, .st-key-clicker,
        [data-testid=stCode], [data-testid=stDataFrame]`;
    window.controls = [...document.querySelectorAll("button, input, select, textarea, [role]")]
        .map((node) => ({ node, role: node.role ?? implied[node.type] ?? node.type }))
        .filter(({ node, role }) => roles.includes(role) && !node.disabled && node.closest(page)
            && !node.closest(leftOut) && node.checkVisibility({ visibilityProperty: true }));
    return controls.length;
}"""
PICK = """([place, mark]) => {
    const { node, role } = controls[place % controls.length];
    node.dataset.move = mark;
    return [role, node.ariaLabel ?? node.textContent];
}"""
UNFOLD = """() => [...document.querySelectorAll("details:not([open]) > summary")]
    .map((summary) => summary.click()).length"""
MOVE_MS = 20_000


class Walker:
    def __init__(self, page, seed):
        self.page, self.random, self.trail = page, np.random.default_rng(seed), []

    def any_of(self, options):
        return options[self.random.integers(len(options))]

    def count_controls(self, roles):
        if self.page.evaluate(UNFOLD):
            settle(self.page)
        return self.page.evaluate(FIND, roles)

    def drag_sliders(self, most):
        """To both ends and in between, in any order."""
        sliders = self.count_controls(["slider"])
        for place in self.random.permutation(sliders)[:most]:
            for share in self.random.permutation([0, 1, self.random.random()]):
                self._move(["slider"], place, share)

    def wander(self, moves):
        for _ in range(moves):
            self._move(ROLES, self.random.integers(1000), self.any_of([0, 1, 0.3, 0.7]))

    def _move(self, roles, place, share):
        """A move that cannot be made fails, unless the page has taken the control away."""
        for _ in range(3):
            assert self.count_controls(list(roles)), f"nothing left to use after {self.trail}"
            role, name = self.page.evaluate(PICK, [int(place), len(self.trail)])
            control = self.page.locator(f"[data-move='{len(self.trail)}']")
            self.trail.append(f"{role} {name}")
            try:
                self._use(role, control, share)
            except Error as failure:
                if control.count():
                    raise AssertionError(f"stuck after {self.trail}") from failure
            else:
                settle(self.page)
                tracebacks = self.page.get_by_test_id("stException").all_inner_texts()
                assert not tracebacks, f"after {self.trail}"
                return
        raise AssertionError(f"the controls keep vanishing after {self.trail}")

    def _use(self, role, control, share):
        page = self.page
        page.keyboard.press("Escape")  # closes any list or pop-up that lies over the page
        page.mouse.move(0, 0)
        if role == "slider":
            drag(control, share)
        elif role in ("textbox", "spinbutton"):
            control.fill(self.any_of(TEXTS if role == "textbox" else NUMBERS))
            control.press("Enter")
        elif role == "combobox" and control.evaluate("node => node.tagName == 'SELECT'"):
            control.select_option(index=int(share * (control.locator("option").count() - 1)))
        elif role == "combobox":
            control.scroll_into_view_if_needed()
            settle(page)  # a scroll that is still under way would close the list
            control.click()
            options = page.get_by_role("listbox").get_by_role("option")
            options.first.wait_for()
            options.nth(int(self.random.integers(options.count()))).click()
        else:  # a styled box hides its input behind its label
            control.locator("xpath=ancestor-or-self::*[self::label or self::button]").last.click()
