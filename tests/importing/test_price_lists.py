"""From several armies' files to factions, whole squads and a table that plays by the squad."""

import pytest
from other_formats import SYSTEM, Imported, blade, body, entry, gun, link, points

import fairfight as ff
from fairfight.analysis.lists import choosing
from fairfight.analysis.lists.armies import Pick
from fairfight.analysis.lists.rules import musters
from fairfight.sim.matchups.engines import bout
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.odds import volley_odds


def catalogue(name, *units, **more):
    own = {"id": name, "name": f"Xenos - {name}", "gameSystemId": "system", "selectionEntries": list(units)}
    return {"catalogue": own | more}


def figure(name, *profiles, cost=0, least=0, **more):
    return entry(name, "model", least, profiles=profiles, costs=points(cost), **more)


MOB = entry(
    "Mob",
    "unit",
    costs=points(80),
    selectionEntries=[
        figure("Da\u2019 Boss", body("Boss", OC=2), blade("Maul"), least=1),
        figure("Lad with knife", body("Lad", W=1, OC=2), blade("Knife"), least=9),
    ],
)
TICKED = entry("Pod", least=2, profiles=[gun("Pod")], modifiers=[{"type": "set", "field": "min", "value": 0}])
SHARED = [link("Hired", importRootEntries="true")]
FILES = {
    "a.json": catalogue("Lads", MOB, catalogueLinks=SHARED),
    "b.json": catalogue(
        "Machines",
        figure("Mortar", body("Mortar", OC=0), gun("Shell", "Blast"), cost=50),
        figure("Walker", body("Walker"), cost=60, selectionEntries=[TICKED]),
    ),
    "c.json": catalogue("Hired", figure("Scout", body("Scout"), gun("Gun"), cost=20), library="true"),
    "d.json": SYSTEM,
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return Imported(folder := tmp_path_factory.mktemp("armies"), FILES, source=folder)


def test_each_catalogue_is_a_faction_with_the_libraries_that_it_offers(made):
    assert made.inner.factions.units == {"lads": ("mob", "da'_boss", "scout"), "machines": ("mortar", "walker")}
    assert made.game._warnings() == []


def test_gear_that_comes_ticked_is_taken(made):
    assert made.weapons["pod"]["attacks"] == 2


def test_a_list_buys_a_squad_whole_and_its_sergeant_joins_it(made):
    stock = choosing.catalogue_of(made.inner, choosing.units_for_lists(made.inner, []))
    assert stock.units == ["mob", "mortar", "walker", "scout"]
    assert musters(stock)[0].sizes[0] == range(10, 11) and 10 * stock.given[0] == 80
    side = stock.side((Pick(0, 10), Pick(3, 1)))
    assert side.name == "9 Mob + 1 Da' Boss + 1 Scout"
    army, _ = Skirmish(made.inner, lists=(side, side)).armies
    assert [it.deployment.joins for it in army.postings] == [False, True, False]


@pytest.mark.parametrize(("second", "shots"), [("9 Mob + 1 Da' Boss", 3), ("2 Scout + 3 Walker", 1)])
def test_blast_counts_the_squad_that_it_is_aimed_at_and_not_the_army(made, second, shots):
    damage = volley_odds(bout(made.inner, "Mortar", second, 24)).damage
    assert sum(harm * chance for harm, chance in damage.items()) == pytest.approx(shots / 6)


def test_objectives_go_by_control(made):
    """A mortar's is 0, and its shots do no damage."""
    text = 'extends = "game.toml"\nweapons.shell.damage = 0\n[scenarios.three_points]\nmap.scatter = []\n'
    text += 'teams.a.army = [{ unit = "3 Mortar" }]\nteams.b.army = [{ unit = "Mortar[control=1]" }]\n'
    (path := made.path.with_name("held.toml")).write_text(text, encoding="utf-8")
    assert ff.load(path).skirmish(n=4, progress=False).table["win"].tolist() == [0, 1]
