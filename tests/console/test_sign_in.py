from datetime import timedelta

from console import session
from tests.console.support import Tab
from tests.support.api import PASSWORD, serving


def test_an_operator_signs_in_and_out(api_url, owner):
    owner.operator("viewer", "vera@example.com")
    tab = Tab().fill("E-mail address", "vera@example.com").fill("Password", "a wrong guess")
    assert tab.click("Sign in").errors == ["The e-mail address or the password is wrong."]

    assert "Test business" in tab.fill("Password", PASSWORD).click("Sign in").text
    token = tab.app.session_state["token"]

    assert "Test business" not in tab.click("Sign out").text
    assert "Your session has ended" in Tab(token).text


def test_an_expired_session_returns_to_sign_in(signed_in, services):
    tab = signed_in().open("jobs")
    services.clock.advance(timedelta(hours=13))
    assert tab.run().buttons == ["Sign in"]


def test_an_api_that_is_down_is_named_and_the_session_survives(signed_in, app, monkeypatch):
    tab = signed_in().open("jobs")
    with serving(app) as stopped:
        pass
    with monkeypatch.context() as patch:
        patch.setattr(session, "api_url", stopped)
        assert f"The API at {stopped} did not answer" in tab.run().errors[0]
    assert "Models in use" in tab.click("Try again").text
