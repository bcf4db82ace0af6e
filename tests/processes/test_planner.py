import psycopg

from tests.rig.site import Site


def test_postgresql_knows_the_size_of_an_import_as_soon_as_it_ends(postgres, tmp_path):
    Site(tmp_path, DATABASE_URL=postgres.url).choice_project(2700)
    with psycopg.connect(postgres.url) as connection:
        estimate = connection.execute("SELECT reltuples FROM pg_class WHERE relname = 'annotation_item'")
        assert estimate.fetchone() == (2700,)


def test_an_import_leaves_the_planner_on_the_indexes_of_tables_that_play_will_fill(postgres, tmp_path):
    Site(tmp_path, DATABASE_URL=postgres.url).choice_project(2700)
    with psycopg.connect(postgres.url) as connection:
        plan = connection.execute("EXPLAIN SELECT * FROM annotation_task WHERE id = 1").fetchone()
        assert plan[0].startswith("Index Scan")
