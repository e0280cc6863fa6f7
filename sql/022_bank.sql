-- What banks' statements say. In these tables money that comes into the bank is positive.

-- Whoever changes any of them locks this one row first, and takes ids from it.
CREATE TABLE IF NOT EXISTS bank_turn (
    id           TINYINT NOT NULL PRIMARY KEY,
    last_line_id BIGINT NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS bank_statements (
    id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    account_id INT UNSIGNED NOT NULL,
    digest     BINARY(32) NOT NULL,
    name       VARBINARY(1024) NOT NULL,
    layout     VARBINARY(16) NOT NULL,
    number     VARBINARY(64) NOT NULL,
    line_count BIGINT NOT NULL DEFAULT 0,
    actor      VARBINARY(64) NOT NULL,
    at         BIGINT NOT NULL,
    UNIQUE KEY once (account_id, digest)
) ENGINE = InnoDB;

-- One row for each statement in a file.
CREATE TABLE IF NOT EXISTS bank_spans (
    statement_id BIGINT NOT NULL,
    part         INT NOT NULL,
    first_day    MEDIUMINT NOT NULL,
    last_day     MEDIUMINT NOT NULL,
    opening      BIGINT,
    closing      BIGINT,
    PRIMARY KEY (statement_id, part)
) ENGINE = InnoDB;

-- Each movement once, however many statements list it. The defaults let one INSERT update many rows.
CREATE TABLE IF NOT EXISTS bank_lines (
    id             BIGINT NOT NULL PRIMARY KEY,
    account_id     INT UNSIGNED NOT NULL DEFAULT 0,
    layout         VARBINARY(16) NOT NULL DEFAULT '',
    day            MEDIUMINT NOT NULL DEFAULT 0,
    amount         BIGINT NOT NULL DEFAULT 0,
    reference      VARBINARY(140) NOT NULL DEFAULT '',
    bank_reference VARBINARY(140) NOT NULL DEFAULT '',
    batch          VARBINARY(140) NOT NULL DEFAULT '',
    counterparty   VARBINARY(420) NOT NULL DEFAULT '',
    memo           VARBINARY(1000) NOT NULL DEFAULT '',
    balance        BIGINT,
    state          VARBINARY(16) NOT NULL,
    lead_kind      VARBINARY(16) NOT NULL DEFAULT '',
    lead_subject   VARBINARY(160) NOT NULL DEFAULT '',
    note           VARBINARY(2000) NOT NULL DEFAULT '',
    -- The first line of its match, and the latest date in that. NULL while it is not matched.
    match_id       BIGINT,
    cleared        MEDIUMINT,
    matched_by     VARBINARY(64) NOT NULL DEFAULT '',
    left_to_people BOOLEAN NOT NULL DEFAULT FALSE,
    KEY by_day (account_id, day, amount),
    KEY by_cleared (cleared)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS bank_statement_lines (
    statement_id BIGINT NOT NULL,
    line_id      BIGINT NOT NULL,
    part         INT NOT NULL,
    PRIMARY KEY (statement_id, line_id)
) ENGINE = InnoDB;

-- The rows of `entries` that are matched.
CREATE TABLE IF NOT EXISTS bank_matches (
    account_id INT UNSIGNED NOT NULL,
    seq        BIGINT NOT NULL,
    line       SMALLINT NOT NULL,
    match_id   BIGINT NOT NULL,
    cleared    MEDIUMINT NOT NULL,
    PRIMARY KEY (account_id, seq, line),
    KEY by_match (match_id)
) ENGINE = InnoDB;
