from tests.docs.trigger_reference import PAGE, reference


def test_the_reference_is_what_the_tables_give():
    cure = "Run: python -m tests.docs.trigger_reference"
    assert PAGE.read_text("utf-8").endswith(reference()), cure
