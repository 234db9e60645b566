"""For the PDF: set the drills and questions, and move every answer to the back."""

from string import ascii_lowercase

from bs4 import BeautifulSoup, Tag

from matrixbook.exercises.drills.kit.page import blocks, inline, sheet
from matrixbook.exercises.questions import KINDS, Question, find, questions

PROBLEMS = 3
ANSWERS = ("Show a solution", "Why it works", "Worked answer")


def parse(markup: str) -> Tag:
    return BeautifulSoup(markup, "html.parser").select("*")[0]


def pointer(target: str) -> Tag:
    page = f'<span class="page-of" data-of="{target}">000</span>'
    return parse(
        f'<p class="pointer"><a href="#{target}">Answer on page {page}</a></p>'
    )


def answer(label: str, target: str, source: str) -> Tag:
    heading = f'<h3 id="{target}"><a href="#{source}">{label}</a></h3>'
    return parse(f'<div class="answer">{heading}</div>')


def set_drill(drill: Tag, label: str) -> Tag:
    """Return the answers: the first problem's in full, and the others' results."""
    name, first = str(drill["data-drill"]), int(str(drill["data-seed"]))
    sheets = [sheet(name, seed) for seed in range(first, first + PROBLEMS)]
    target = f"{drill['id']}--answer"
    back = answer(f"{label}: {sheets[0]['title']}", target, str(drill["id"]))
    drill.clear()
    title = f'<span class="name">{sheets[0]["title"]}</span>'
    drill.append(parse(f'<p class="label">{label} {title}</p>'))
    for letter, problem in zip(ascii_lowercase, sheets):
        result = problem["solution"] if letter == "a" else f"<p>{problem['answer']}</p>"
        opening = f'<div class="problem" data-letter="({letter})">'
        labels = "; ".join(part["label"] for part in problem["parts"])
        wanted = f"<p>Give: {labels}</p>" if len(problem["parts"]) > 1 else ""
        drill.append(parse(f"{opening}{problem['question']}{wanted}</div>"))
        back.append(parse(f"{opening}{result}</div>"))
    drill.append(pointer(target))
    return back


def set_question(question: Question, label: str, source: str) -> tuple[Tag, Tag]:
    """Return the question and its answer, which says what is wrong with each choice."""
    target, choices = f"{source}--answer", question.choices()
    listed = "".join(f"<li>{inline(choice.text)}</li>" for choice in choices.values())
    short = " short" * all(len(choice.text) < 45 for choice in choices.values())
    front = parse(
        f'<div class="question" id="{source}"><p class="label">{label} '
        f'<span class="name">{KINDS[question.kind]}</span></p>'
        f'{blocks(question.ask)}<ol class="lettered{short}">{listed}</ol></div>'
    )
    front.append(pointer(target))
    said = sorted(choices.items(), key=lambda pair: not pair[1].right)
    whys = (
        f"<strong>{'It is' if choice.right else 'Not'} ({letter}).</strong> "
        + inline(choice.why)
        for letter, choice in said
    )
    links = (
        f'<a href="#{section.stem}--{section.anchor}">{section}</a>'
        for section in dict.fromkeys(choice.section for choice in question.written)
    )
    back = answer(label, target, source)
    back.append(parse(f"<p>{' '.join(whys)} See {'; '.join(links)}.</p>"))
    return front, back


def add_waiting_questions(main: Tag, page: str) -> None:
    """Paper has no review, so its questions follow the exercises."""
    chapter = page.partition("-")[2].replace("-", "_")
    shown = {card["data-question"] for card in main.select(".question")}
    cards = "".join(
        f'<p class="question" id="{page}--question-{key}" data-question="{key}"></p>'
        for key, question in questions(chapter).items()
        if key not in shown and not question.group
    )
    for heading in main.select(f'[id="{page}--exercises"]') if cards else []:
        heading.find_parents("section")[0].append(
            parse(f"<div><h3>Questions for a few days later</h3>{cards}</div>")
        )


def take_solution(exercise: Tag) -> Tag | None:
    folds = [
        fold
        for fold in exercise.select("details")
        if fold.select("summary")[0].get_text() in ANSWERS
    ]
    if not folds:
        return None
    heading = exercise.select("h3")[0]
    target = f"{heading['id']}--answer"
    back = answer(heading.get_text(), target, str(heading["id"]))
    for fold in folds:
        fold.select("summary")[0].decompose()
        back.extend(list(fold.children))
        fold.decompose()
    exercise.append(pointer(target))
    return back


def take_answers(main: Tag, page: str, number: str) -> str:
    """Change a chapter's page in place, and return what now belongs at the back."""
    drills = [
        set_drill(drill, f"Drill {number}.{count}")
        for count, drill in enumerate(main.select(".drill"), start=1)
    ]
    add_waiting_questions(main, page)
    asked = []
    for count, card in enumerate(main.select(".question"), start=1):
        (question,) = find(str(card["data-question"]))
        label = f"Question {number}.{count}" if number else f"Question {count}"
        front, back = set_question(question, label, str(card["id"]))
        card.replace_with(front)
        asked.append(back)
    solutions = filter(None, map(take_solution, main.select("section.exercise")))
    return "".join(map(str, [*asked, *drills, *solutions]))
