"""What an installation keeps, for tests that look for something that must not be there."""

from sqlalchemy import select

from models.base import Base


def rows(services):
    with services.db.read() as session:
        return {
            table.name: session.execute(select(table)).all()
            for table in Base.metadata.sorted_tables
        }


def stored_bytes(services):
    """Every file in the data folder and every value in the database."""
    files = [path.read_bytes() for path in services.settings.data_dir.rglob("*") if path.is_file()]
    # Value by value, because a row's own text form cuts long values short.
    values = [value for table in rows(services).values() for row in table for value in row]
    return b"\n".join([*files, *(str(value).encode() for value in values)])
