import psycopg

from tests.rig.site import Site


def test_postgresql_knows_the_size_of_an_import_as_soon_as_it_ends(postgres, tmp_path):
    Site(tmp_path, DATABASE_URL=postgres.url).choice_project(2700)
    with psycopg.connect(postgres.url) as connection:
        estimate = connection.execute("SELECT reltuples FROM pg_class WHERE relname = 'annotation_item'")
        assert estimate.fetchone() == (2700,)
