"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ROW_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "fights",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("parent_id", sa.BigInteger(), nullable=True),
        sa.Column("live_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("gm_id", sa.BigInteger(), nullable=True),
        sa.Column("practice", sa.Boolean(), nullable=False),
        sa.Column("secrets", sa.Text(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fights")),
        sa.UniqueConstraint("live_channel_id", name=op.f("uq_fights_live_channel_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_fights_channel_id_ended_at"), "fights", ["channel_id", "ended_at"], unique=False)
    op.create_index(op.f("ix_fights_gm_id"), "fights", ["gm_id"], unique=False)
    op.create_index(op.f("ix_fights_parent_id"), "fights", ["parent_id"], unique=False)
    op.create_index(op.f("ix_fights_scope_id"), "fights", ["scope_id"], unique=False)
    op.create_table(
        "house_rules",
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("scope_id", "channel_id", "name", name=op.f("pk_house_rules")),
    )
    op.create_table(
        "journeys",
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("party", sa.Text(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("journey", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("scope_id", "channel_id", name=op.f("pk_journeys")),
    )
    op.create_table(
        "marks",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_marks")),
    )
    op.create_table(
        "monsters",
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("monster", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("scope_id", "name_key", name=op.f("pk_monsters")),
    )
    op.create_table(
        "players",
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("scope_id", "channel_id", "name_key", name=op.f("pk_players")),
    )
    op.create_index(op.f("ix_players_user_id"), "players", ["user_id"], unique=False)
    op.create_table(
        "receipts",
        sa.Column("interaction_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("interaction_id", name=op.f("pk_receipts")),
    )
    op.create_table(
        "saved_rolls",
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "name_key", name=op.f("pk_saved_rolls")),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_servers")),
    )
    op.create_table(
        "stashes",
        sa.Column("interaction_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("interaction_id", name=op.f("pk_stashes")),
    )
    op.create_index(op.f("ix_stashes_at"), "stashes", ["at"], unique=False)
    op.create_index(op.f("ix_stashes_scope_id"), "stashes", ["scope_id"], unique=False)
    op.create_index(op.f("ix_stashes_user_id"), "stashes", ["user_id"], unique=False)
    op.create_table(
        "parties",
        sa.Column("id", ROW_ID, nullable=False),
        sa.Column("scope_id", sa.BigInteger(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("fight_id", ROW_ID, nullable=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("members", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fight_id"], ["fights.id"], name=op.f("fk_parties_fight_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parties")),
        sa.UniqueConstraint("scope_id", "name_key", name=op.f("uq_parties_scope_id_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_parties_fight_id"), "parties", ["fight_id"], unique=False)
    op.create_index(op.f("ix_parties_owner_id"), "parties", ["owner_id"], unique=False)
    op.create_table(
        "steps",
        sa.Column("fight_id", ROW_ID, nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("rolls", sa.Integer(), nullable=False),
        sa.Column("dice", sa.BigInteger(), nullable=False),
        sa.Column("top", sa.Integer(), nullable=False),
        sa.Column("below", sa.Integer(), nullable=True),
        sa.Column("interaction_id", sa.BigInteger(), nullable=True),
        sa.Column("actor_id", sa.BigInteger(), nullable=True),
        sa.Column("actor_name", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["fight_id"], ["fights.id"], name=op.f("fk_steps_fight_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("fight_id", "seq", name=op.f("pk_steps")),
        sa.UniqueConstraint("interaction_id", name=op.f("uq_steps_interaction_id")),
    )
    op.create_index(op.f("ix_steps_actor_id"), "steps", ["actor_id"], unique=False)
    op.create_table(
        "party_fights",
        sa.Column("party_id", ROW_ID, nullable=False),
        sa.Column("fight_id", ROW_ID, nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("version_after", sa.Integer(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("members_before", sa.LargeBinary(), nullable=False),
        sa.Column("summary", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fight_id"], ["fights.id"], name=op.f("fk_party_fights_fight_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["party_id"], ["parties.id"], name=op.f("fk_party_fights_party_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("party_id", "fight_id", name=op.f("pk_party_fights")),
    )
    op.create_index(op.f("ix_party_fights_fight_id"), "party_fights", ["fight_id"], unique=False)
    op.create_table(
        "party_shares",
        sa.Column("party_id", ROW_ID, nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["party_id"], ["parties.id"], name=op.f("fk_party_shares_party_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("party_id", "user_id", name=op.f("pk_party_shares")),
    )
    op.create_index(op.f("ix_party_shares_user_id"), "party_shares", ["user_id"], unique=False)
