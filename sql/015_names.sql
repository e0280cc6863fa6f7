-- What people call the book, a merchant, an account, a user or a general-ledger code. `owner` is an account's merchant.
-- A name that is taken away leaves an empty one, by which a desk learns to forget it.
CREATE TABLE IF NOT EXISTS given_names (
    kind   VARBINARY(16) NOT NULL,
    owner  VARBINARY(64) NOT NULL,
    code   VARBINARY(80) NOT NULL,
    name   VARBINARY(800) NOT NULL,
    -- The name as searches compare it.
    folded VARBINARY(8000) NOT NULL,
    PRIMARY KEY (kind, owner, code)
) ENGINE = InnoDB;
