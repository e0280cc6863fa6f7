-- The Messages of the sentences that the chain holds in English: a voucher's `memo` and `evidence`, and its standing's
-- `exception` and `reason`. They are not hashed, so one counts only while its English is that of the chain.
CREATE TABLE IF NOT EXISTS voucher_messages (
    seq     BIGINT NOT NULL,
    part    VARBINARY(16) NOT NULL,
    message MEDIUMBLOB NOT NULL,
    PRIMARY KEY (seq, part)
) ENGINE = InnoDB;
