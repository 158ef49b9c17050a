"""The named games: answers, errors, play, records, proofs and stores."""

import inspect
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import sprague
from sprague import InputError, Position, Solver


def test_integers_may_have_more_digits_than_python_prints():
    heap = 7**6000
    assert sprague.solve("nim", heap, 5).nimber == heap ^ 5
    table = sprague.table("subtraction:1,2", to=heap, summary=True)
    assert (table.reached, table.last) == (heap, heap % 3)
    with pytest.raises(TypeError):
        sprague.solve("nim", 2.5)


def test_options_and_misere_values():
    options = sprague.solve("nim 1 2", options=True).options
    assert sorted(option.winner for option in options) == ["first", "first", "second"]
    answer = sprague.solve("nim 1", misere=True, nimber=True)
    assert (answer.misere, answer.winner, answer.nimber, answer.misere_nimber) == (True, "second", None, 0)


def test_counts_agree_with_listing():
    losing = [heaps for heaps in itertools.product(range(2, 10), repeat=3) if heaps[0] ^ heaps[1] == heaps[2]]
    counts = sprague.table("nim", heaps=3, start=2, to=9, count=True).counts
    assert counts == sprague.Counts(len(losing), len({tuple(sorted(heaps)) for heaps in losing}))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sprague.solve("nim 3 五五 7"), "五五"),
        (lambda: sprague.solve("nim", *range(500), -4, *range(500)), "-4"),
        (lambda: sprague.table("kayels"), "kayels"),
        (lambda: sprague.review("3+ 1(4)2\n1(5)1 1(6)1"), "1(6)1"),
    ],
)
def test_carets_stand_under_the_cause(call, cause):
    with pytest.raises(InputError) as caught:
        call()
    line, carets = str(caught.value).splitlines()[1:3]
    assert line[carets.index("^") : len(carets)] == cause
    assert len(line) < 120


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sprague.solve("nim 1", time_limit=-1), "time_limit"),
        (lambda: sprague.solve("nim 1", time_limit=float("nan")), "time_limit"),
        (lambda: sprague.solve("rules:{n -> n / (n - 3)} 3"), "divides by zero"),
        (lambda: sprague.table("nim", to=9, start=2), "count=True"),
        (lambda: sprague.table("nim", to=9, heaps=-1), "heaps"),
        (lambda: sprague.graph("nim 100000"), "too large"),
        (lambda: sprague.prove("nim 1"), "Sprouts"),
        (lambda: sprague.verify(b"sprague-proof 99\n"), "newer"),
        (lambda: Position("nim 1").play("take 2 from heap 1"), r"\^"),
        (lambda: Solver(threads=0), "threads"),
        (lambda: Solver(memory=512), "in bytes"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message) as caught:
        call()
    assert caught.type is InputError


def test_a_budget_that_ends_gives_no_guess():
    answer = sprague.solve("sprouts 50", time_limit=0.05)
    assert (answer.winner, answer.stopped, answer.moves) == ("unknown", "time", [])
    with pytest.raises(sprague.BudgetError, match="time limit"):
        sprague.prove("sprouts 50", time_limit=0.05)


def test_moves_come_on_demand_and_once_each():
    assert sorted(int(move.to) for move in Position("nim 200").moves()) == list(range(200))
    assert len(set(itertools.islice(Position("nim", 10**50).moves(), 100))) == 100


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("start", ["sprouts 3", "brussels 2", "wythoff 4 6", "nim 2 3 + kayles 4"])
def test_the_engine_wins_what_can_be_won(start, misere):
    solver = Solver()
    position = Position(start)
    moves_made = 0
    while choice := solver.choose(position, misere=misere):
        position = position.play(choice)
        moves_made += 1
    assert position.is_over
    opener_won = (moves_made % 2 == 1) != misere
    assert opener_won == (solver.solve(start, misere=misere).winner == "first")


def test_a_review_finds_the_losing_first_moves():
    start = Position("sprouts 3")
    mistakes = []
    for move in start.moves():
        (judged,) = sprague.review(f"3+ {move.description}").moves
        assert judged.mistake == (sprague.solve(start.play(move)).winner == "first")
        if judged.mistake:
            mistakes.append(judged)
    assert {sprague.solve(start.play(judged.better)).winner for judged in mistakes} == {"second"}


@pytest.mark.parametrize(("misere", "winner"), [(False, "first"), (True, "second")])
def test_a_proof_is_valid_until_it_is_cut(misere, winner):
    proof = sprague.prove("sprouts 4", misere=misere)
    verdict = sprague.verify(proof, time_limit=60)
    assert verdict
    assert (verdict.misere, verdict.winner) == (misere, winner)
    assert verdict.winners == (("0*4", winner),)
    rejected = sprague.verify(proof.data[:-9])
    assert not rejected
    assert "cut off" in rejected.error


def test_a_store_is_locked_until_closed_and_keeps_results(tmp_path):
    with Solver(store=tmp_path) as solver:
        empty_size = sum(file.stat().st_size for file in tmp_path.iterdir())
        assert solver.solve("sprouts 8").winner == "second"
        with pytest.raises(sprague.StoreError, match="writing"):
            Solver(store=tmp_path)
    with pytest.raises(ValueError, match="closed"):
        solver.solve("sprouts 8")
    size = sum(file.stat().st_size for file in tmp_path.iterdir())
    assert size > empty_size

    with Solver(store=str(tmp_path)) as solver:
        assert solver.solve("sprouts 8").winner == "second"
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) == size


def test_threads_may_share_a_solver():
    solver = Solver()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: solver.solve("nim", n, 9).nimber, range(40))) == [n ^ 9 for n in range(40)]


def test_functions_and_answers_can_go_to_other_processes():
    assert "self" not in inspect.signature(sprague.solve).parameters
    answer = pickle.loads(pickle.dumps(sprague.solve))("nim 1 2")
    assert pickle.loads(pickle.dumps(answer)) == answer
