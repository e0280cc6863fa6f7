-- What a provider was told when an order's trade was opened, since it takes the number again only on the same terms.
CREATE TABLE IF NOT EXISTS trades (
    seq         BIGINT NOT NULL,
    channel     VARBINARY(64) NOT NULL,
    description VARBINARY(255) NOT NULL,
    -- 0 if the provider refused the trade.
    expires_at  BIGINT NOT NULL,
    -- The last time that a code was asked for.
    asked_at    BIGINT NOT NULL,
    -- The provider has given a code on these terms.
    opened      BOOL NOT NULL,
    PRIMARY KEY (seq, channel)
) ENGINE = InnoDB;

-- Lanes of the outbox whose other side has asked, with Retry-After, not to be called for a time.
CREATE TABLE IF NOT EXISTS resting_lanes (
    topic   VARBINARY(16) NOT NULL,
    lane    VARBINARY(64) NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (topic, lane)
) ENGINE = InnoDB;

-- Webhooks that have answered 410, and are not called until they are set again.
CREATE TABLE IF NOT EXISTS gone_webhooks (
    merchant_id INT UNSIGNED NOT NULL PRIMARY KEY
) ENGINE = InnoDB;
