-- How an import's file is to be read, on whose authority it posts, and what a check of it foresaw.
CREATE TABLE IF NOT EXISTS import_terms (
  import_id BIGINT NOT NULL PRIMARY KEY,
  key_id BIGINT NULL,
  approved_by VARBINARY(128) NULL,
  -- The book's last voucher when the file was handed in.
  seen_seq BIGINT NOT NULL DEFAULT 0,
  dry_run TINYINT NOT NULL DEFAULT 0,
  skip_unreadable TINYINT NOT NULL DEFAULT 0,
  ignore_columns BLOB NULL,
  forecast MEDIUMBLOB NULL
) ENGINE = InnoDB;

-- A count that agreed with the book posts no voucher, yet must not be counted anew when its file comes again.
CREATE TABLE IF NOT EXISTS agreed_counts (
  merchant_id INT UNSIGNED NOT NULL,
  order_no VARBINARY(200) NOT NULL,
  counted BIGINT NOT NULL,
  PRIMARY KEY (merchant_id, order_no)
) ENGINE = InnoDB;

-- Imports that already wait for approval get their check.
INSERT IGNORE INTO jobs (type, job_key, lane, payload, state, due_at, created_at)
SELECT 'import', CONCAT('check:', held.id), 'check', CONCAT(held.id), 'queued', 0, held.created_at
FROM jobs held WHERE held.type = 'import' AND held.state = 'held';
