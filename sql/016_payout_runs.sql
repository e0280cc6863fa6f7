-- The account at a bank that stands behind one of the book's: a merchant's payee for its `balance`, or the platform's
-- own. `number` is sealed under the data folder's key, which also vouches for the holder and the bank.
CREATE TABLE IF NOT EXISTS bank_details (
    merchant_id INT UNSIGNED NOT NULL,
    account     VARBINARY(80) NOT NULL,
    holder      VARBINARY(560) NOT NULL,
    masked      VARBINARY(8) NOT NULL,
    bank        VARBINARY(16) NOT NULL,
    number      VARBINARY(80) NOT NULL,
    changed_at  BIGINT NOT NULL,
    PRIMARY KEY (merchant_id, account)
) ENGINE = InnoDB;

-- JSON: the columns in which the bank behind a platform account takes a list of payments.
CREATE TABLE IF NOT EXISTS bank_sheets (
    account VARBINARY(80) NOT NULL PRIMARY KEY,
    sheet   MEDIUMBLOB NOT NULL
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS settlement_schedules (
    merchant_id INT UNSIGNED NOT NULL PRIMARY KEY,
    period      VARBINARY(16) NOT NULL,
    minimum     BIGINT NOT NULL,
    reserve     BIGINT NOT NULL,
    -- NULL while the merchant asks for its own payouts.
    due_on      MEDIUMINT,
    asked_on    MEDIUMINT,
    KEY by_due (due_on)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS payout_runs (
    id          BIGINT NOT NULL PRIMARY KEY,
    reference   VARBINARY(35) NOT NULL,
    account     VARBINARY(80) NOT NULL,
    count       INT NOT NULL,
    amount      BIGINT NOT NULL,
    approved_by VARBINARY(64) NOT NULL,
    approved_at BIGINT NOT NULL,
    cancelled   BOOL NOT NULL,
    payer_name  VARBINARY(560) NOT NULL,
    -- Copies from bank_details and bank_sheets; empty while there was none.
    masked      VARBINARY(8) NOT NULL DEFAULT '',
    bank        VARBINARY(16) NOT NULL DEFAULT '',
    number      VARBINARY(80) NOT NULL DEFAULT '',
    sheet       MEDIUMBLOB NOT NULL,
    KEY by_reference (reference)
) ENGINE = InnoDB;

-- The key is what keeps a payout to one run. The rest is a copy of its payee as the run was approved.
CREATE TABLE IF NOT EXISTS payout_run_lines (
    seq        BIGINT NOT NULL PRIMARY KEY,
    run_id     BIGINT NOT NULL,
    holder     VARBINARY(560) NOT NULL,
    masked     VARBINARY(8) NOT NULL,
    bank       VARBINARY(16) NOT NULL,
    number     VARBINARY(80) NOT NULL,
    changed_at BIGINT NOT NULL,
    KEY by_run (run_id, seq)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS payout_run_saves (
    run_id   BIGINT NOT NULL,
    number   INT NOT NULL,
    format   VARBINARY(16) NOT NULL,
    saved_by VARBINARY(64) NOT NULL,
    saved_at BIGINT NOT NULL,
    PRIMARY KEY (run_id, number)
) ENGINE = InnoDB;

-- A reference is a hash, so this is the way back from it to a payout that has had a result.
CREATE TABLE IF NOT EXISTS payout_references (
    reference VARBINARY(35) NOT NULL PRIMARY KEY,
    seq       BIGINT NOT NULL
) ENGINE = InnoDB;

-- While this has its one row, no run is made or first saved, and no schedule asks for a payout.
CREATE TABLE IF NOT EXISTS payout_pause (
    id TINYINT NOT NULL PRIMARY KEY
) ENGINE = InnoDB;
