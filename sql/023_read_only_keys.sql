-- The merchants' keys that may change nothing.
CREATE TABLE IF NOT EXISTS read_only_keys (
    key_id INT UNSIGNED NOT NULL PRIMARY KEY
) ENGINE = InnoDB;
