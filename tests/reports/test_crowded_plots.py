"""A picture names all that it draws, draws no two things alike, and counts what it has no room for."""

from dataclasses import replace

import pytest
from made_up import GAME, MadeUp
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text
from stand_ins import Feature, Scenery, SeatDecides, loads

import fairfight as ff
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.compare import Versions, compare
from fairfight.analysis.questions.replay import replay
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.reports import drawing
from fairfight.reports.document import blocks
from fairfight.sim.record import Event, Piece, Record

BEASTS = ["ant", "ape", "bat", "bear", "cat", "crab", "dog", "eel", "fox", "gnu", "hare", "ibis", "xerus"]
GROUND = ["wood", "ruin", "hedge", "crops", "reeds", "bog", "mud", "sand", "scree", "ford", "snow"]


class Crowd(SeatDecides):
    def __init__(self, units):
        super().__init__(0.5, 0.5)
        self.units = units

    def record(self, seed, number):
        pieces = [Piece(unit, unit, k % 2, 3, (1 + k % 7, 1 + k // 7 % 5)) for k, unit in enumerate(self.units)]
        return Record(tuple(pieces), (Event(1, "lost", "It is out.", 0, health=0),), 1, "dusk", 1)

    def scenery(self):
        boxes = [((0.7 * k, 4.5), (0.7 * k + 0.6, 5.8)) for k in range(len(GROUND))]
        areas = [Feature(name, "box", boxes[k], effects=(("covers", "slows")[k > 4],)) for k, name in enumerate(GROUND)]
        walls = [
            Feature(it, "wall", ((1, 3 + k / 2), (7, 3 + k / 2)), effects=(it,))
            for k, it in enumerate(("blocks", "hides"))
        ]
        return Scenery(8, 6, False, (*areas, *walls))


def words_in(answer):
    return " ".join(" ".join(text.get_text() for text in drawing.figure(answer, headline=False).findobj(Text)).split())


def look_of(handle):
    if not hasattr(handle, "get_marker"):
        return handle.get_hatch(), handle.get_edgecolor(), handle.get_facecolor()
    return (
        MarkerStyle(handle.get_marker()).get_path().vertices.tobytes(),
        str(handle.get_marker())[:1],
        handle.get_color(),
        handle.get_linestyle(),
    )


@pytest.mark.parametrize("units", [BEASTS[:7], BEASTS[:9], BEASTS, [f"beast {k}" for k in range(35)]])
def test_a_replay_has_a_mark_of_its_own_for_every_unit_and_kind_of_ground(units):
    figure = drawing.figure(replay(Crowd(units), Sampling()))
    [key] = [legend for part in figure.subfigs for legend in part.legends]
    marks = dict(zip((text.get_text() for text in key.get_texts()), key.legend_handles, strict=True))
    assert {*units, *GROUND, "blocks", "hides", "out"} <= marks.keys()
    assert len(set(map(look_of, marks.values()))) == len(marks)
    assert not [unit for unit in units if str(marks[unit].get_marker()) in ("x", "X")]
    figure.draw_without_rendering()
    box, room = key.get_window_extent(), key.figure.bbox
    assert room.x0 <= box.x0 and box.x1 <= room.x1 and room.y0 <= box.y0 and box.y1 <= room.y1


def test_a_map_names_every_kind_of_ground():
    assert set(GROUND) <= set(words_in(skirmish(Crowd([]), Sampling(100))).split())


def many_stats():
    stats = [f"s{k}" for k in range(30)]
    units = f"units = {{ orc = {{ {', '.join(f'{stat} = 2' for stat in stats)} }}, elf = {{}} }}"
    rule = f'attack.deals = "d200 <= if(orc, {" + ".join(stats)}, 50)"'
    return ff.Game(loads(f"format = 1\n{units}\n{rule}")).weights("1 orc", "1 elf", stats=stats)._answer


def test_a_plot_of_weights_counts_what_it_leaves_out_and_not_what_the_table_does():
    answer = many_stats()
    assert "Only 16 of 30 stats are shown" in words_in(answer)
    assert any("table leaves out 6 stats" in note for note in answer.notes)
    assert "6 stats" not in str(blocks.notes(answer.notes)), "a report has the plot without the table"


def compared(*teams):
    fights = [MadeUp(seed, count) for seed, count in enumerate(teams)]
    among = [Versions(old, Target(f"fight {k}", old.changed("x", 1), ())) for k, old in enumerate(fights)]
    return compare(GAME, GAME, Sampling(2000, threads=1), among)


def test_other_plots_count_what_they_leave_out():
    answer = compared(*[2] * 30)
    assert "Only 24 of 30 matchups are shown" in words_in(answer)
    assert "Only" not in words_in(
        replace(answer, tables={"matchups": replace(answer.table, rows=answer.table.rows[:24])})
    )
    faces = ", ".join(f"face_{k} = 1" for k in range(30))
    game = ff.Game(loads(f"format = 1\nunits.orc = {{}}\nattack.deals = 1\ndice.runes = {{ {faces} }}"))
    assert "Only 24 of 30 results are shown" in words_in(game.odds("runes")._answer)


@pytest.mark.parametrize(("teams", "even"), [((2, 2), [1 / 2]), ((3, 3), [1 / 3]), ((2, 3), [])])
def test_the_line_for_an_even_share_is_where_that_is(teams, even):
    [ax] = drawing.figure(compared(*teams)).axes
    assert [line.get_xdata()[0] for line in ax.lines if line.get_linestyle() == "--"] == pytest.approx(even)
