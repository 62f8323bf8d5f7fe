"""The array functions, against breadth-first search and the functions of one board."""

import functools
import itertools

import numpy as np
import pytest
import taquin

from harness.puzzles import STEPS, replay


def neighbours(board, most_steps):
    """Each direction, with the boards that one move in it reaches."""
    for letter in STEPS:
        for count in range(1, most_steps + 1):
            try:
                yield letter, tuple(map(tuple, replay(board, letter * count)))
            except (AssertionError, IndexError):
                break


@functools.cache
def true_distances(goal, most_steps):
    found, queue = {goal: 0}, [goal]
    for board in queue:
        for _, reached in neighbours(board, most_steps):
            if reached not in found:
                found[reached] = found[board] + 1
                queue.append(reached)
    return found


@pytest.mark.parametrize("workers", [1, 5])
@pytest.mark.parametrize("metric, most_steps", [("single", 1), ("multi", 2)])
@pytest.mark.parametrize("goal", [((1, 2, 3), (4, 5, 0)), ((5, 0), (2, 1), (4, 3)),
                                  ((7, 7, 9), (0, 9, 300000)), ((10, 20, 30), (0, 50, 900000))])
def test_all_boards_of_six_cells(goal, metric, most_steps, workers):
    truth = true_distances(goal, most_steps)
    orders = sorted(set(itertools.permutations(sum(goal, ()))))
    array = np.array(orders).reshape(-1, *np.shape(goal))
    boards = [tuple(map(tuple, board)) for board in array.tolist()]
    fields = dict(goal=goal, metric=metric, workers=workers)
    assert taquin.distances(array, **fields).tolist() == [
        truth.get(board, taquin.UNSOLVABLE) for board in boards]
    for board, row in zip(boards, taquin.best_moves(array, **fields)):
        best = {letter for letter, reached in neighbours(board, most_steps)
                if board in truth and truth[reached] < truth[board]}
        assert row.tolist() == [letter in best for letter in "NESW"]


def test_boards_that_share_the_kernel_keep_their_places():
    array = taquin.boards(300, seed="places")
    array[::7, 0, :2] = array[::7, 0, 1::-1]
    assert taquin.distances(array).tolist() == [
        taquin.solve(board, mode="optimal").length or taquin.UNSOLVABLE for board in array]


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
@pytest.mark.parametrize("lay_out", [
    np.ascontiguousarray, np.asfortranarray, unaligned, np.ndarray.tolist,
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    lambda array: np.repeat(array, 2, axis=2)[:, :, ::2]])
def test_any_integer_type_and_layout(kind, lay_out):
    array = taquin.boards(40, 4, 2, seed=3)
    lengths = [taquin.solve(board.tolist()).length for board in array]
    assert taquin.distances(lay_out(array.astype(kind))).tolist() == lengths


def test_each_board_is_read_by_itself():
    spellings = [[[1, 2], [blank, 3]] for blank in (0, -1, 4, 0)]
    assert taquin.distances(np.array(spellings, np.int8)).tolist() == [1] * 4
    assert taquin.distances([[[1, 9], [4, 5]]] * 2, blank=9, goal="1 5/4 9").tolist() == [1, 1]
    assert taquin.distances(np.zeros((0, 3, 3), int)).shape == (0,)


@pytest.mark.parametrize("index", [0, 1, 70_000, 99_999])
@pytest.mark.parametrize("label", [2, 10, 2**16 + 1, 2**64 - 1])
def test_the_first_bad_board_is_named_before_any_search(index, label):
    """The searches would take days."""
    array = np.tile(taquin.boards(1, 6, seed=1).astype(np.uint64), (100_000, 1, 1))
    for bad in (index, -1):
        array[bad][array[bad] == 1] = label
    with pytest.raises(taquin.Error, match=rf"^boards\[{index}\]: .*tile") as caught:
        taquin.distances(array, workers=4)
    error = caught.value
    assert (error.code, error.field, error.index) == ("invalid_board", "boards", index)


@pytest.mark.parametrize("boards, fields, cause", [
    ([[1, 2], [3, 0]], {}, "shape"), (np.zeros((1, 2, 2)), {}, "integers"),
    ([[[1, 2], [3]]], {}, "same length|shape"), (np.zeros((1, 1, 4), int), {}, "at least 2"),
    (np.zeros((1, 2, 256), int), {}, "limit"),
    (np.ma.masked_equal([[[1, 2], [3, 0]]], 3), {}, "masked"),
    ([[[1, 2], [3, 0]]], {"workers": 0}, "workers"),
    ([[[1, 2], [3, 0]]], {"metric": "many"}, "metric"),
    ([[[1, 2], [3, 0]]], {"goal": "snial"}, "^unknown goal"),
    ([[[1, 2], [3, 0]]], {"goal": "1 2 3/4 5 0"}, "goal has 6")])
def test_bad_arguments(boards, fields, cause):
    with pytest.raises(taquin.Error, match=cause) as caught:
        taquin.distances(boards, **fields)
    assert caught.value.index is None


def test_a_first_board_that_does_not_fit_the_goal_is_named():
    with pytest.raises(taquin.Error, match=r"^boards\[0\]: .* goal"):
        taquin.distances([[[1, 7], [3, 0]], [[1, 2], [3, 0]]], goal="1 2/3 0")


def test_a_long_seed_is_its_digits():
    assert (taquin.boards(3, seed=2**70) == taquin.boards(3, seed=str(2**70))).all()
    assert taquin.scramble(seed=np.uint64(2**64 - 1)).seed == str(2**64 - 1)


def test_without_a_proof_nothing_is_claimed():
    hard = taquin.boards(2, 6, seed=1)
    assert taquin.distances(hard, time_limit_ms=30).tolist() == [taquin.UNDECIDED] * 2
    assert not taquin.best_moves(hard, time_limit_ms=30).any()


@pytest.mark.parametrize("fields", [
    {}, {"width": 5, "height": 2, "length": 17}, {"goal": "7 7 9/0 9 30", "blank_home": True},
    {"width": 20, "scatter": 99, "goal": "snail"}, {"solvable": False}])
def test_boards_are_those_of_scramble(server, fields):
    dealt = server.post("/scramble", count=9, seed="a", **fields)["boards"]
    assert taquin.boards(9, seed="a", **fields).tolist() == [each["board"] for each in dealt]


def test_a_short_deal_warns_and_a_bad_one_is_refused():
    with pytest.warns(RuntimeWarning, match="only 2 of 5 .* no more such boards exist"):
        assert taquin.boards(5, 3, length=31).shape == (2, 3, 3)
    for count, fields, field in [(0, {}, "count"), (10**9, {}, "count"),
                                 (1, {"goal": "AB/C."}, "goal")]:
        with pytest.raises(taquin.Error) as caught:
            taquin.boards(count, **fields)
        assert caught.value.field == field
