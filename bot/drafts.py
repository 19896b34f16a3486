"""Text that was refused, kept so that nobody has to paste it again. A restart forgets it."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from bot.cards.forms import Form
from bot.cards.reply import button
from bot.exchange import Exchange
from bot.services.errors import NotFoundError

_KEPT = 200


class Drafts:
    def __init__(self) -> None:
        self._forms: OrderedDict[str, Form] = OrderedDict()

    @contextmanager
    def on_refusal(self, exchange: Exchange, form: Form) -> Iterator[None]:
        """If the block fails, its error comes with a button that opens the form as it was filled in."""
        try:
            yield
        except Exception:
            if form.fits:
                self._forms[str(exchange.request.id)] = form
                if len(self._forms) > _KEPT:
                    self._forms.popitem(last=False)
                exchange.retry = button("Edit and try again", "draft", exchange.request.id)
            raise

    async def reopen(self, exchange: Exchange, draft_id: str) -> None:
        if draft_id not in self._forms:
            raise NotFoundError("I no longer have that text. Run the command again.")
        await exchange.ask(self._forms[draft_id])
