"""Coins, credits and the operator's audits."""

from cabinet.storage.store import Store

MOST_CREDITS = 99


class Ledger:
    def __init__(self, store: Store) -> None:
        self._store = store
        books = store.get("credits", {})
        self.credits: int = books.get("credits", 0)
        self.coins: int = books.get("coins", 0)  # toward the next credit
        self.takings: int = books.get("takings", 0)  # every coin there has ever been

    def coin(self, per_credit: int | None) -> None:
        """Count a coin. In free play, when there is no price, it buys nothing."""
        self.takings += 1
        earned = 0
        if per_credit:
            earned, self.coins = divmod(self.coins + 1, per_credit)
        self.add_credits(earned)

    def add_credits(self, count: int) -> None:
        self.credits = max(0, min(MOST_CREDITS, self.credits + count))
        books = {"credits": self.credits, "coins": self.coins, "takings": self.takings}
        self._store.put("credits", books)

    def audit(self, mode_id: str) -> dict[str, int]:
        return {"plays": 0, "seconds": 0, "coins": 0, **self._store.get(f"audit/{mode_id}", {})}

    def count(self, mode_id: str, **amounts: int) -> None:
        totals = {name: total + amounts.get(name, 0) for name, total in self.audit(mode_id).items()}
        self._store.put(f"audit/{mode_id}", totals, quietly=True)
