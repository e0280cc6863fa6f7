-- The code with which a user sets their own password. Only its digest is kept, and using it deletes the row.
CREATE TABLE IF NOT EXISTS one_time_codes (
    user_id    INT UNSIGNED NOT NULL PRIMARY KEY,
    digest     BINARY(32) NOT NULL,
    expires_at BIGINT NOT NULL
) ENGINE = InnoDB;

-- What a user's authenticator app was given. `last_step` is the time step of the last code that was accepted, and NULL
-- until a first one has shown that the app is set up.
CREATE TABLE IF NOT EXISTS second_factors (
    user_id       INT UNSIGNED NOT NULL PRIMARY KEY,
    sealed_secret VARBINARY(255) NOT NULL,
    last_step     BIGINT,
    wrong_codes   INT NOT NULL,
    last_wrong_at BIGINT
) ENGINE = InnoDB;

-- It has its one row while the book requires a second factor.
CREATE TABLE IF NOT EXISTS second_factor_required (
    id TINYINT NOT NULL PRIMARY KEY
) ENGINE = InnoDB;
