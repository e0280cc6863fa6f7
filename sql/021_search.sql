-- The search index. A job derives it from the journal up to search_mark, and readers look through the vouchers after it.
CREATE TABLE IF NOT EXISTS search_mark (
    id       TINYINT NOT NULL PRIMARY KEY,
    last_seq BIGINT NOT NULL
) ENGINE = InnoDB;

INSERT IGNORE INTO search_mark VALUES (1, 0);

-- A line of searchable text for each voucher from first_seq on, as one LZ4 block that unpacks to `size` bytes.
CREATE TABLE IF NOT EXISTS search_blocks (
    first_seq BIGINT NOT NULL PRIMARY KEY,
    size      INT NOT NULL,
    packed    MEDIUMBLOB NOT NULL
) ENGINE = InnoDB;

-- The day on which each order was paid, by its provider's clock.
CREATE TABLE IF NOT EXISTS paid_orders (
    seq BIGINT NOT NULL PRIMARY KEY,
    day MEDIUMINT NOT NULL,
    KEY by_day (day, seq)
) ENGINE = InnoDB;

-- The conflicts that staff have looked at. `count` is the attempt's at that time.
CREATE TABLE IF NOT EXISTS seen_conflicts (
    attempt_id BIGINT NOT NULL PRIMARY KEY,
    count      BIGINT NOT NULL,
    seen_by    VARBINARY(64) NOT NULL,
    seen_at    BIGINT NOT NULL,
    note       VARBINARY(4096) NOT NULL
) ENGINE = InnoDB;
