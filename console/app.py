"""The Streamlit script: sign-in, then the screens that the operator's role allows."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from console.client import ApiError
from console.panels.accounts import show_password_form
from console.session import SESSION, api, forget, may, me, report
from console.tab_storage import sync_token
from console.text import badge, note, tag, write

# The script under screens/, its title, its icon and the least role that sees it.
# The first is the home page.
SCREENS = [
    ("customers", "Customers", "person_search", "viewer"),
    ("conversations", "Conversations", "forum", "viewer"),
    ("inbox", "Inbox", "inbox", "viewer"),
    ("rejections", "Rejections", "shield", "viewer"),
    ("budget", "Budget", "data_usage", "viewer"),
    ("knowledge", "Knowledge", "menu_book", "viewer"),
    ("alerts", "Alerts", "notifications", "viewer"),
    ("jobs", "Jobs", "manufacturing", "viewer"),
    ("admin", "Admin", "settings", "admin"),
]


def main() -> None:
    st.set_page_config("Sijill console", layout="wide")
    st.html(Path(__file__).with_name("style.css"))
    sync_token()
    try:
        if "token" in st.session_state:
            # Asked on every run, so that a change of role shows at once.
            st.session_state["me"] = api().get(SESSION)
            _show_screen()
        else:
            _sign_in()
    except ApiError as error:
        report(error)
        st.button("Try again")


def _show_screen() -> None:
    pages = [
        st.Page(f"screens/{name}.py", title=title, icon=f":material/{icon}:")
        for name, title, icon, role in SCREENS
        if may(role)
    ]
    screen = st.navigation(pages, expanded=True)
    with st.sidebar:
        write(tag("b", me()["business"]), note(me()["name"], badge(me()["role"])))
        with st.container(horizontal=True):
            if st.button("Sign out"):
                with suppress(ApiError):
                    api().delete(SESSION)
                forget("You have signed out.")
            show_password_form()
    if done := st.session_state.pop("done", None):
        st.toast(done, icon=":material/check:")
    screen.run()


def _sign_in() -> None:
    with st.columns([1, 1.3, 1])[1]:
        st.title("Sijill console")
        if why := st.session_state.get("signed_out"):
            st.info(why)
        with st.form("sign-in"):
            email = st.text_input("E-mail address", autocomplete="username")
            password = st.text_input("Password", type="password", autocomplete="current-password")
            submitted = st.form_submit_button("Sign in", type="primary")
        if submitted:
            try:
                session = api().post(SESSION, {"email": email, "password": password})
            except ApiError as error:
                report(error)
            else:
                st.session_state["token"] = session["token"]
                st.rerun()
        st.caption("No account? An admin can add you, or run `sijill operator create`.")


if __name__ == "__main__":
    main()
