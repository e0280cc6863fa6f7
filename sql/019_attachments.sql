-- The files of manual vouchers, by their SHA-256. A voucher's request names its own, which puts them on the chain.
CREATE TABLE IF NOT EXISTS attachments (
    digest      BINARY(32) NOT NULL PRIMARY KEY,
    type        VARBINARY(32) NOT NULL,
    size        INT NOT NULL,
    uploaded_by VARBINARY(64) NOT NULL,
    -- When it was last uploaded or attached.
    touched_at  BIGINT NOT NULL,
    KEY by_uploader (uploaded_by, touched_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS attachment_parts (
    digest BINARY(32) NOT NULL,
    part   INT NOT NULL,
    bytes  MEDIUMBLOB NOT NULL,
    PRIMARY KEY (digest, part)
) ENGINE = InnoDB;

-- The vouchers that a file was attached to, whether they were then posted or not.
CREATE TABLE IF NOT EXISTS attachment_uses (
    digest   BINARY(32) NOT NULL,
    order_no VARBINARY(200) NOT NULL,
    PRIMARY KEY (digest, order_no)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS voucher_templates (
    id       BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    name     VARBINARY(200) NOT NULL,
    -- JSON: the merchant, currency, memo and lines.
    content  MEDIUMBLOB NOT NULL,
    saved_by VARBINARY(64) NOT NULL,
    saved_at BIGINT NOT NULL,
    UNIQUE KEY by_name (name)
) ENGINE = InnoDB;
