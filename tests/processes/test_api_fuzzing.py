from tests.rig.fuzzing import fuzz


def test_schemathesis_finds_no_server_error_and_no_reply_that_breaks_the_schema(site):
    done, log = fuzz(site, "--phases=fuzzing", "--max-examples=2", "--seed=1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in log, log
