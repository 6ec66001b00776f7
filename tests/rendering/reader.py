"""What a reader does with a page, in any browser."""

import csv
import io
import subprocess

SETTLED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector(".chart svg") || document.body.ariaBusy === "true") await frame();
  await frame();
  await frame();
}"""
SAVED = """(selector) => new Promise((resolve) => {
  let blob;
  URL.createObjectURL = (made) => { blob = made; return "#"; };
  HTMLAnchorElement.prototype.click = async function () {
    resolve([this.download, await blob.text()]);
  };
  document.querySelector(selector).click();
})"""


class Reader:
    def __init__(self, browser):
        self.browser, self.evaluate, self.path = browser, browser.evaluate, None

    def visit(self, path, width=1280, **labels):
        """Drawing is slow, so a page that is open already only has its choices replaced."""
        self.browser.resize(width)
        if path == self.path:
            self.evaluate("() => document.querySelector('#chosen button').click()")
        else:
            self.follow(path.as_uri())
        self.path = path
        self.choose(**labels)
        self.evaluate("() => scrollTo(0, 0)")
        return self

    def follow(self, address):
        self.browser.go("about:blank")
        self.browser.go(address)
        self.settle()

    def settle(self):
        self.evaluate(SETTLED)

    def each(self, selector, function):
        return self.evaluate(f"(s) => [...document.querySelectorAll(s)].map({function})", selector)

    def texts(self, selector):
        return self.each(selector, "(e) => e.textContent")

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    def boxes(self, selector):
        return self.each(selector, "(e) => e.getBoundingClientRect().toJSON()")

    def column(self, table, position):
        return self.texts(f"#{table} tbody td:nth-child({position})")

    def click(self, selector):
        self.evaluate("(s) => document.querySelector(s).click()", selector)
        self.settle()

    def sort(self, table, heading):
        position = self.texts(f"#{table} th").index(heading) + 1
        self.click(f"#{table} th:nth-child({position}) button")
        return self.column(table, position)

    def choose(self, **labels):
        pick = """(labels) => Object.entries(labels).forEach(([name, label]) => {
          const picker = document.forms.controls.elements[name];
          [...picker.options].find((option) => option.textContent === label).selected = true;
          picker.dispatchEvent(new Event("change", { bubbles: true }));
        })"""
        self.evaluate(pick, labels)
        self.settle()

    def hide(self, algorithm):
        self.each(f"[name=algorithm][data-text='{algorithm}']", "(box) => box.focus()")
        self.browser.press_space()
        self.settle()

    def saved(self, selector):
        """The name and the text of the file that a button saves."""
        return self.evaluate(SAVED, selector)

    def saved_rows(self, table):
        return list(csv.DictReader(io.StringIO(self.saved(f"#{table} [data-save=csv]")[1])))

    def printed(self):
        text = subprocess.check_output(["pdftotext", "-", "-"], input=self.browser.printed())
        return " ".join(text.decode().split())
