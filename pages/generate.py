import streamlit as st

from pages.widgets.current import send_buttons
from pages.widgets.models import show_comparison
from pages.widgets.ordering import problem_set, request_controls, swap
from pages.widgets.solution import answer_text, describe, show_worked_answer

st.title("Generate problems", anchor=False)
request = request_controls()
problems = problem_set(request)

questions = [f"{number}. {problem.text}" for number, problem in enumerate(problems, start=1)]
answers = [f"{number}. {answer_text(problem)}" for number, problem in enumerate(problems, start=1)]
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Open an answer for its worked solution. Where g is not stated, it is 9.8 m/s².")
    comparing = st.toggle("Compare the models on this set")
    st.download_button(
        "Download as text",
        "\n\n".join([*questions, "Answers", "\n".join(answers)]) + "\n",
        f"problems-{request.seed}.txt",
        icon=":material/download:",
    )
if comparing:
    with st.spinner("Asking the models…"):
        show_comparison(problems)

for position, problem in enumerate(problems):
    with st.container(border=True, key=f"problem-{position}"):
        st.text(questions[position])
        show_worked_answer(problem, f"answer-{position}", expanded=position == 0)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(describe(problem), width="stretch")
            st.button(
                "Swap",
                key=f"swap-{position}",
                icon=":material/refresh:",
                type="tertiary",
                on_click=swap,
                args=(request, position),
            )
            send_buttons(problem, f"problem-{position}", "solve", "similar", "map")
