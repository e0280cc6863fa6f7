-- `billed` and `differences` hold the last word on each movement. These two hold what each bill said, so that the last
-- word can be worked out again when one is withdrawn.

-- An empty variant is a movement that the book has within the bill's days, and that the bill leaves out.
CREATE TABLE IF NOT EXISTS bill_rows (
    bill_id BIGINT NOT NULL,
    item    VARBINARY(160) NOT NULL,
    variant VARBINARY(80) NOT NULL,
    day     MEDIUMINT NOT NULL,
    matched BOOLEAN NOT NULL,
    PRIMARY KEY (bill_id, item, variant)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS bill_findings (
    channel       VARBINARY(64) NOT NULL,
    item          VARBINARY(160) NOT NULL,
    variant       VARBINARY(80) NOT NULL,
    bill_id       BIGINT NOT NULL,
    line          BIGINT,
    day           MEDIUMINT NOT NULL,
    at            BIGINT,
    outcome       VARBINARY(16) NOT NULL,
    trade_no      VARBINARY(128) NOT NULL,
    out_trade_no  VARBINARY(128) NOT NULL,
    out_refund_no VARBINARY(128) NOT NULL,
    amount        BIGINT NOT NULL,
    book_amount   BIGINT,
    seq           BIGINT,
    obstacle      VARBINARY(255) NOT NULL,
    PRIMARY KEY (channel, item, variant, bill_id),
    KEY by_bill (bill_id)
) ENGINE = InnoDB;

INSERT IGNORE INTO bill_findings
SELECT channel, item, variant, bill_id, line, day, at, outcome, trade_no, out_trade_no, out_refund_no, amount,
       book_amount, seq, obstacle
FROM differences;
