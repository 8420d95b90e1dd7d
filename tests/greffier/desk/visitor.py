"""A browser without JavaScript: it follows links and sends forms as the pages give them."""

from urllib.parse import urljoin

import lxml.html
from werkzeug.datastructures import MultiDict

from greffier.desk import users


def spaced(text):
    """With ordinary spaces, so that tests can quote it."""
    return " ".join(text.replace("\u2060", "").split())


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.url, self.html = response.request.url, response.get_data(as_text=True)
        self.root = lxml.html.fromstring(self.html)
        self.text = spaced(self.root.text_content())

    def all(self, selector):
        return [spaced(each.text_content()) for each in self.root.cssselect(selector)]

    def value(self, name):
        return self.root.xpath("//*[@name=$name]", name=name)[0].value

    def follow(self, label, nth=0):
        links = [a for a in self.root.iter("a") if label in spaced(a.text_content())]
        assert links, f"no link {label!r} in: {self.text}"
        address = urljoin(self.url, links[nth].get("href"))
        return Page(self.client, self.client.get(address, follow_redirects=True))

    def press(self, label, typed=None, nth=0):
        """In `typed`, True ticks a box, None clears it, and a list gives several values."""
        buttons = [b for b in self.root.iter("button") if spaced(b.text_content()) == label]
        assert buttons, f"no button {label!r} in: {self.text}"
        button = buttons[nth]
        form = next(button.iterancestors("form"))
        data = MultiDict(form.form_values())
        if button.get("name"):
            data[button.get("name")] = button.get("value")
        for name, value in (typed or {}).items():
            assert self.root.xpath("//*[@name=$name]", name=name), f"no field {name!r}"
            values = value if isinstance(value, list) else [] if value is None else [value]
            data.setlist(name, ["on" if each is True else each for each in values])
        address = urljoin(self.url, form.get("action", ""))
        sent = {"data": data} if form.method == "POST" else {"query_string": data}
        response = self.client.open(address, method=form.method, follow_redirects=True, **sent)
        return Page(self.client, response)


class Visitor:
    def __init__(self, app, gm=None):
        self.client = app.test_client()
        if gm:
            self.open(f"/entree/{users.invite(app.config['OFFICE'], gm, purpose='entry')}")

    def open(self, path):
        return Page(self.client, self.client.get(path, follow_redirects=True))
