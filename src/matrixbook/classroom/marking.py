"""Run each student's work, and fill their row with results and notes."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from matrixbook.classroom.assignment import Assignment, ByHand, Drill, Task
from matrixbook.classroom.class_list import ClassList
from matrixbook.classroom.collect import keep_latest
from matrixbook.classroom.gradebook import Problems, Result, Row, Status, tidy
from matrixbook.classroom.submission import Submission
from matrixbook.classroom.text import fenced, for_markdown
from matrixbook.commands import Refusal
from matrixbook.exercises import Verdict
from matrixbook.exercises.drills.kit.credit import right_parts
from matrixbook.exercises.drills.kit.marking import CLOSE, NOT_READ, mark
from matrixbook.exercises.drills.kit.notebook import as_texts, spaced
from matrixbook.exercises.drills.kit.problem import Problem
from matrixbook.running import judge
from matrixbook.running.judge import Findings
from matrixbook.running.process import Python

UNKNOWN = "Wrong, but by none of the usual mistakes."


def mark_rows(
    rows: list[Row],
    listed: ClassList,
    assignment: Assignment,
    seed: int,
    python: Python,
    jobs: int,
) -> None:
    problems = assignment.problems
    for row in rows:
        keep_latest(row, assignment)
    numbers = _whose_numbers(rows, listed, assignment)
    for row, work, every in _run_all(rows, problems, seed, python, jobs):
        held = work.holds(problems)
        for found in every:
            for item in problems:
                if isinstance(item, Task):
                    _mark_task(row, item, found, item.id in held)
                elif isinstance(item, Drill) and work.notebook and item.id in held:
                    _mark_drill(row, work, found, item, assignment, numbers[work])
            if any(found.drills) and not assignment.is_set:
                row.note(advice="Drills are not marked without --assignment.")
            row.lacks |= {library[:50] for library in found.lacks}
            due = set(found.verdicts)
            if work.notebook:
                due = {p.id for p in problems} if assignment.is_set else work.ids
            lost = [p for p in problems if p.id in due and not isinstance(p, ByHand)]
            if any(row.result(p).status != "right" for p in lost):
                _explain(row, work, found, python)
    for row in rows:
        _note_gaps(row, problems)


def _note_gaps(row: Row, problems: Problems) -> None:
    """Say what was not found, and what the instructor has yet to mark."""
    if not row.files:
        for item in problems if row.corrected else ():
            row.results[item.id] = Result("not marked")
            row.note(advice=f"{item.id} has no mark yet.", problem=item.id)
        return None if row.corrected else row.note("Nothing was handed in.")
    tried = any(result.status != "blank" for result in row.results.values())
    for number, item in enumerate(problems, start=1):
        if isinstance(item, ByHand):
            row.results[item.id] = Result("not marked")
            wrote = "".join(work.written(number, item) for work in row.work)[:2000]
            answer = f"The answer is: {wrote}" if wrote else "No text was found for it."
            row.note(advice=f"Mark {item.id} by hand. {answer}", problem=item.id)
            tried |= bool(wrote)
        elif item.id not in row.results and any(
            w.is_handout(problems) for w in row.work
        ):
            why = "Its cell is gone, is not a code cell, or has another name in it."
            row.note(f"No answer to {item.id} was found. {why}", problem=item.id)
    if not tried:
        row.held = True
        if not any(work.fault for work in row.files):
            row.note("No answer to these problems was found.")


def _whose_numbers(
    rows: list[Row], listed: ClassList, assignment: Assignment
) -> dict[Submission, str]:
    """Find the id from which each file's drills are drawn: its uploader's, if known."""
    drills = [item for item in assignment.problems if isinstance(item, Drill)]
    numbers, borrowed, made = {}, defaultdict(set), {}
    for row, work in [(each, work) for each in rows for work in each.work]:
        made_for, student = work.written_for, row.student
        maker = next((s for s in listed.students if s.has(made_for)), None)
        if made_for and student and not listed.blind:
            made[made_for] = maker
        if not student or listed.blind and made_for and not maker:
            ids = (*(maker.ids if maker else ()), made_for or row.id)
            if made_for and (student or not listed.students):
                borrowed[made_for.casefold()].add(row)
        elif made_for and not student.has(made_for):
            ids, work.is_borrowed = student.ids, True
            what = ", so it is marked on your own numbers" * bool(drills)
            text = f"{work.name} was made for another student{what}."
            row.note(text, f"It was written for {made_for}.")
            # An id that nobody has may be this student's, from another list.
            row.held |= bool(drills and not maker)
        else:
            ids = (made_for or student.id, *student.ids)
        # A list's ids may have changed since the work was set.
        shown = (
            each
            for each in ids
            if all(work.shows(assignment.problem(drill, each)) for drill in drills)
        )
        numbers[work] = next(shown, ids[0]) if work.notebook else ids[0]
    if drills and len(made) > 2 and not any(made.values()):
        raise Refusal(
            "no notebook was made for an id on this class list: one has "
            f"{min(made)!r}. Use the list that `assign` had, or add its ids to this "
            'one under the heading "Student ID".'
        )
    for made_for, sharers in borrowed.items():
        for row in sharers if len(sharers) > 1 else ():
            others = ", ".join(sorted(other.name for other in sharers - {row}))
            row.note(advice=f"The notebook of {made_for} also came from {others}.")
            row.held = True
    return numbers


def _run_all(
    rows: list[Row], problems: Problems, seed: int, python: Python, jobs: int
) -> Iterator[tuple[Row, Submission, list[Findings]]]:
    """Run every file, each in a Python of its own."""
    posed = {
        t.id: judge.Posed(
            t.exercise, t.function, judge.inputs_for(t.id, t.exercise, seed)
        )
        for t in problems
        if isinstance(t, Task)
    }

    def findings(work: Submission) -> list[Findings]:
        if work.notebook:
            with judge.TURN:
                cells = work.cells(problems, confined=bool(python.confined_in))
            return [judge.notebook(cells, posed, python)]
        answers = [each for each in work.download.answers if each[0] in posed]
        return judge.download(answers, work.download.saved, posed, python)

    files = [(row, work) for row in rows for work in row.work]
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(findings, [work for _, work in files])
        for done, ((row, work), found) in enumerate(zip(files, results), start=1):
            yield row, work, found
            _show_progress(done, len(files))
    finally:
        pool.shutdown(cancel_futures=True)


def _show_progress(done: int, total: int) -> None:
    """One line that grows on a terminal, and ten lines in a log."""
    live = sys.stderr.isatty()
    if live or 10 * done // total > 10 * (done - 1) // total:
        bar = f"[{'#' * (30 * done // total):30}] {done} of {total} files"
        end = "\r" if live and done < total else "\n"
        print(bar, end=end, file=sys.stderr, flush=True)


def _mark_task(row: Row, task: Task, found: Findings, is_held: bool) -> None:
    verdict = found.verdicts.get(task.id)
    if task.id in row.results and not (is_held and verdict):
        return
    unparsed = any(f"{task.function}(" in source for source in found.unparsed)
    if unparsed and (not verdict or verdict.status == "unstarted"):
        return _unreadable(row, task.id, "Its cell is not valid Python.")
    if verdict:
        row.results[task.id] = _of_verdict(task, verdict)


def _of_verdict(task: Task, verdict: Verdict) -> Result:
    if verdict.status == "passed":
        return Result("right", task.points, for_markdown(verdict.message))
    if verdict.status == "unstarted":
        return Result("blank", 0, "The starting code is still there.")
    raised = sorted(kind.__name__ for kind in verdict.raised)
    why = verdict.diagnosis or (f"It raised `{raised[0]}`." if raised else UNKNOWN)
    return Result("wrong", 0, fenced(verdict.message, "text"), (why,))


def _unreadable(row: Row, name: str, why: str) -> None:
    row.note(f"{name} could not be read.", why, name)
    row.results[name] = Result("unreadable", 0, f"{NOT_READ} {why}")


def _mark_drill(
    row: Row,
    work: Submission,
    found: Findings,
    drill: Drill,
    assignment: Assignment,
    student_id: str,
) -> None:
    typed = [each[drill.id] for each in found.drills if drill.id in each]
    if not student_id:
        return row.note(advice="Drills are not marked without a student's id.")
    problem = assignment.problem(drill, student_id)
    count = len(problem.parts)
    # A blank copy of its cell does not undo an answer.
    versions = [as_texts(each, count) for each in typed[::-1]]
    texts = next((v for v in versions if v is None or any(map(str.strip, v))), [])
    if texts is None:
        why = f"It needs a list of {count}, each answer between quotes."
        return _unreadable(row, drill.id, why)
    if not texts:
        slot = re.compile(f"{re.escape(drill.id)}[^#\\w]")
        if any(map(slot.search, found.broken)):
            form = f'answers["{drill.id}"] = {json.dumps(["..."] * count)}'
            why = f"Its cell failed. It must have the form `{form}`, with plain quotes."
            return _unreadable(row, drill.id, why)
        if not typed:
            return
    texts = texts or [""] * count
    row.results[drill.id] = result = _of_texts(drill, problem, texts)
    if result.status in ("right", "blank"):
        return
    for part, text, each in zip(problem.parts, texts, mark(problem, texts).parts):
        key = part.write(part.answer)
        wrote = f"{part.label} is {text[:200]!r}, and the key has {key}."
        if each.status == "unreadable":
            row.note(f"{drill.id} could not be read.", wrote, drill.id)
        elif each.message == CLOSE:
            row.note(advice=f"{drill.id} is close: {wrote}", problem=drill.id)
    if work.is_borrowed:  # These answers are to other numbers, and show no mistake.
        row.results[drill.id] = replace(result, diagnoses=())
    elif not work.shows(problem):
        text = f"{drill.id}: the notebook shows another question."
        row.note(text, problem=drill.id, telling=True)
        row.held = True


def _of_texts(drill: Drill, problem: Problem, texts: list[str]) -> Result:
    marks, right = mark(problem, texts), right_parts(problem, texts)
    lines, diagnoses = [], []
    for part, text, each, earned in zip(problem.parts, texts, marks.parts, right):
        verdict = (
            f"**Right.** {each.message}" if earned else f"**Wrong.** {each.message}"
        )
        if each.status == "unreadable":  # Its message quotes the student.
            verdict = f"**Unreadable.** {for_markdown(each.message)}"
        elif each.status == "wrong":
            known = each.message in part.slips or each.message == CLOSE
            diagnoses.append(f"{part.label}: {each.message if known else UNKNOWN}")
        elif each.status != "blank" and not earned:
            diagnoses.append(f"{part.label}: It does not fit with the other parts.")
        wrote = f"you wrote {for_markdown(text[:600])}. {verdict}"
        lines.append(f"* {part.label}: {wrote if text.strip() else '**Blank.**'}")
    seen = {each.status for each in marks.parts}
    status: Status = "partly right" if any(right) else "wrong"
    if all(right) or "unreadable" in seen or seen == {"blank"}:
        status = (
            "right" if all(right) else "blank" if seen == {"blank"} else "unreadable"
        )
    blocks = [spaced(problem.question), "\n".join(lines)]
    if status == "unreadable":
        blocks.append(NOT_READ)
    elif marks.status == "failed":
        blocks.append(spaced(marks.message.removeprefix("Not yet.")))
    share = tidy(drill.points * sum(right) / len(right), 2)
    points = drill.points if all(right) else share
    return Result(status, points, "\n\n".join(filter(None, blocks)), tuple(diagnoses))


def _explain(row: Row, work: Submission, found: Findings, python: Python) -> None:
    """Note what in a file, other than a wrong answer, may have cost a mark."""
    for library in sorted(found.lacks):
        advice = "Read it, and mark it with --trusted." if python.confined_in else ""
        row.note(
            f"{work.name} needs {library[:50]}, which is not there.",
            advice,
            telling=True,
        )
    for trouble in found.troubles[:3]:
        row.note(trouble.partition("\n")[0][:200], telling=True)
    row.details += [trouble for trouble in found.troubles[:10] if "\n" in trouble]
