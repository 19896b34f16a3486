import pytest

from storage.database import Database
from storage.schema import migrate


@pytest.fixture
async def database(each_database_url):
    database = Database(each_database_url)
    await migrate(database)
    yield database
    await database.close()
