-- day_flows gains a count of lines, and rows for the whole book. The summaries are derived, so they are dropped for the
-- job to make again.
START TRANSACTION;
UPDATE summary_mark SET last_seq = 0;
DELETE FROM day_totals;
DELETE FROM day_stock;
DELETE FROM day_holds;
COMMIT;
DROP TABLE IF EXISTS day_flows;

-- What a merchant's vouchers of one kind did in a day: to each platform account, net to all its own as account 0, and
-- between its own as account 4294967295. Account 0 also counts the vouchers and their lines. Merchant 4294967295 is all
-- merchants and the platform together.
CREATE TABLE IF NOT EXISTS day_flows (
    merchant_id INT UNSIGNED NOT NULL,
    day         MEDIUMINT NOT NULL,
    currency    BINARY(3) NOT NULL,
    kind        VARBINARY(24) NOT NULL,
    account_id  INT UNSIGNED NOT NULL,
    vouchers    BIGINT NOT NULL,
    amount      DECIMAL(36) NOT NULL,
    debit       DECIMAL(36) NOT NULL,
    credit      DECIMAL(36) NOT NULL,
    line_count  BIGINT NOT NULL,
    PRIMARY KEY (merchant_id, day, currency, kind, account_id),
    KEY by_day (day)
) ENGINE = InnoDB;
