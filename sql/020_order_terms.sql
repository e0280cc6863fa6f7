-- What a merchant's orders are subject to besides its usual rate, as JSON: see core/model/terms.h.
CREATE TABLE IF NOT EXISTS order_terms (
    merchant_id INT UNSIGNED NOT NULL PRIMARY KEY,
    terms       MEDIUMBLOB NOT NULL
) ENGINE = InnoDB;

-- Channels that may pay no order.
CREATE TABLE IF NOT EXISTS disabled_channels (
    name VARBINARY(64) NOT NULL PRIMARY KEY
) ENGINE = InnoDB;
