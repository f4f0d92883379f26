import results


def test_the_page_of_results_is_what_the_data_gives():
    assert results.TARGET.read_text("utf-8") == results.page(), "run tools/results.py"
