-- The Message of a staff log entry's subject, where the server worded it. The log keeps the English, which is searched.
CREATE TABLE IF NOT EXISTS staff_log_messages (
    entry_id BIGINT NOT NULL PRIMARY KEY,
    message  BLOB NOT NULL
) ENGINE = InnoDB;
