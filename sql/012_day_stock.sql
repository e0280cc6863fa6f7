-- Day summaries for items and for held money, beside day_totals. All summaries share one mark, so the job starts again.
CREATE TABLE IF NOT EXISTS day_stock (
    item_id  INT UNSIGNED NOT NULL,
    day      MEDIUMINT NOT NULL,
    on_hand  DECIMAL(36) NOT NULL,
    reserved DECIMAL(36) NOT NULL,
    moves    BIGINT NOT NULL,
    PRIMARY KEY (item_id, day)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS day_holds (
    account_id INT UNSIGNED NOT NULL,
    day        MEDIUMINT NOT NULL,
    amount     DECIMAL(36) NOT NULL,
    PRIMARY KEY (account_id, day)
) ENGINE = InnoDB;

START TRANSACTION;
UPDATE summary_mark SET last_seq = 0;
DELETE FROM day_totals;
DELETE FROM day_flows;
DELETE FROM day_stock;
DELETE FROM day_holds;
COMMIT;
