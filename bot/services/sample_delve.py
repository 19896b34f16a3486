"""Try a solo delve: the adventure that comes with the bot, and a party rolled for it."""

from bot.services import delve_party, delve_start, sample_party
from bot.services.adventures import SHIPPED
from bot.services.delves import Shown
from bot.services.request import Request
from rules.campaign.delve.state import Delve
from storage import parties


async def start(request: Request) -> Shown:
    """A party that it rolled earlier carries on, while any of them stand."""
    async with request.read() as connection:
        kept = await parties.kept_by(connection, request.scope_id, request.user_id)
        earlier = [await parties.by_id(connection, at) for at, name in kept if sample_party.is_sample(name)]
    settings = Delve(solo=True)
    for party in earlier:
        if party and party.owner_id == request.user_id and any(m.standing for m in party.members):
            return await delve_start.start(request, party.name, SHIPPED.name, settings)
    return await delve_party.start_rolled(request, sample_party.NAME, SHIPPED.name, settings)
