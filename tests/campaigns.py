"""A campaign, played through its forms."""

from builder.models import Line
from tests.lists import member, warband
from tests.player import soup


def maquis(**fields):
    """Members 1 to 5: a commandant, the instructor, the medic, the radio operator and a Résistant. It costs 126."""
    men = [member("commandant* smg", name="Mistral"), "instructor", "medic", "radio-operator", "resistant rifle"]
    return warband("resistance", *men, **{"budget": 300, **fields})


class Campaign:
    def __init__(self, player, content=None, *, token=None):
        self.player, self.token = player, token or player.own(content)
        self.path = f"/l/{self.token}/campaign/"
        if "standing" not in (content or {}):
            self.step("found")

    def page(self, **query):
        return soup(self.player.get(self.path, query))

    @property
    def next_step(self):
        return self.page().select_one(".campaign-step [name=step]")["value"]

    def diary(self, language="en"):
        page = soup(self.player.get(f"/l/{self.token}/diary/", {"lang": language}))
        return [" ".join(line.text.split()) for line in page.select("section:not(#fallen) .notes-list li")]

    def play(self, *moves, without=()):
        path = self.player.post(f"/l/{self.token}/play/", {"without": without}).url
        for key, move in enumerate(moves):
            assert self.player.post(f"{path}board/", {"move": move, "key": f"k{key}"}).status_code == 200
        return path

    def send(self, slug, **answers):
        form = soup(self.player.get(self.path)).select_one(f"#step-{slug}")
        assert form, f"{slug} is not the next step"
        typed = form.select("input:not([type=checkbox], [type=radio])")
        fields = {field["name"]: field.get("value", "") for field in typed}
        fields |= {box["name"]: box.get("value", "on") for box in form.select("[type=checkbox][checked]")}
        fields |= {box["name"]: (box.select_one("[selected]") or box.option)["value"] for box in form.select("select")}
        if fields.get("outcome") == "":
            fields["outcome"] = "won"
        return self.player.post(self.path, fields | answers)

    def step(self, slug, **answers):
        response = self.send(slug, **answers)
        assert response.status_code == 302, soup(response).select(".errorlist, .notice")

    def battle(self, result=(), fates=(), advances=(), income=()):
        if self.band["standing"]["phase"] != "result":
            self.step(self.band["standing"]["phase"])
        self.step("result", **dict(result))
        if fates:
            self.step("fates", **fates)
        self.step("advances", **dict(advances))
        self.step("dice")
        self.step("income", **{"amount": 0, **dict(income)})

    def edit(self, op):
        assert self.player.edit(self.token, op).status_code == 200

    @property
    def band(self):
        return self.player.stored(self.token)["list"]

    @property
    def result(self):
        return self.player.stored(self.token)["result"]

    def man(self, number):
        return next((man for man in self.band["members"] if man["id"] == f"m{number}"), None)

    @property
    def stash(self):
        return sorted(stored["item"] for stored in self.band.get("stash", []))

    @property
    def figures(self):
        gauges = soup(self.player.get(f"/l/{self.token}/")).select(".gauges > div")
        return {gauge.dt.text: gauge.dd.text.rstrip("!") for gauge in gauges}

    @property
    def treasury(self):
        """As shown, which must be the sum of the ledger."""
        shown = int(self.figures["Treasury"])
        assert shown == sum(Line.objects.filter(roster__links__token=self.token).values_list("amount", flat=True))
        return shown
