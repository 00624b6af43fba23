SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    token_hash bytea NOT NULL,
    name text NOT NULL,
    look text NOT NULL,
    name_key text,
    role integer DEFAULT 0 NOT NULL,
    muted integer DEFAULT 0 NOT NULL,
    allowed integer DEFAULT 0 NOT NULL,
    banned_until double precision DEFAULT 0 NOT NULL,
    ban_reason text DEFAULT ''::text NOT NULL,
    address text DEFAULT ''::text NOT NULL,
    created double precision NOT NULL,
    seen double precision NOT NULL,
    server bigint,
    fence bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.flags (
    world text NOT NULL,
    account bigint NOT NULL,
    flag text NOT NULL,
    value integer NOT NULL
);
CREATE TABLE public.games (
    world text NOT NULL,
    first bigint NOT NULL,
    second bigint NOT NULL,
    game text NOT NULL
);
CREATE TABLE public.heroes (
    account bigint NOT NULL,
    world text NOT NULL,
    experience bigint NOT NULL,
    weapons bigint NOT NULL,
    wielded integer,
    potions integer NOT NULL,
    bosses integer NOT NULL,
    drops text NOT NULL
);
CREATE TABLE public.servers (
    id bigint NOT NULL,
    address text NOT NULL,
    world text NOT NULL,
    players integer NOT NULL,
    most integer NOT NULL,
    draining integer DEFAULT 0 NOT NULL,
    heard timestamp with time zone NOT NULL
);
CREATE VIEW public.live_servers AS
 SELECT id,
    address,
    world,
    players,
    most,
    draining,
    heard
   FROM public.servers
  WHERE ((heard > (now() - '00:00:04'::interval)) OR (pg_postmaster_start_time() > (now() - '00:00:04'::interval)));
CREATE TABLE public.places (
    account bigint NOT NULL,
    world text NOT NULL,
    x double precision NOT NULL,
    y double precision,
    z double precision NOT NULL,
    heading double precision NOT NULL,
    vehicle integer,
    saved double precision NOT NULL
)
WITH (fillfactor='45');
CREATE TABLE public.room (
    secret_key bytea NOT NULL,
    last_account bigint DEFAULT 0 NOT NULL,
    accounts bigint DEFAULT 0 NOT NULL,
    restricted integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.steadyframe_schema (
    version integer NOT NULL
);
COPY public.accounts (id, token_hash, name, look, name_key, role, muted, allowed, banned_until, ban_reason, address, created, seen, server, fence) FROM stdin;
1	\\x26e48f7e03ce650b7ffc296848f167308d7c89fbad6c9dca39aa27c1d3886a34	Ada		ada	1	0	0	0		127.0.0.1	1798754129.592	1798754141.766	\N	0
2	\\xb77297bddf8adfc142e67a0927dd7272b4f66ebbf52b3edefdab93302fcb4195	Bo		bo	0	0	1	1e+15	Spam		1798754141.857	1798754141.857	\N	0
\.
COPY public.flags (world, account, flag, value) FROM stdin;
\.
COPY public.games (world, first, second, game) FROM stdin;
\.
COPY public.heroes (account, world, experience, weapons, wielded, potions, bosses, drops) FROM stdin;
\.
COPY public.places (account, world, x, y, z, heading, vehicle, saved) FROM stdin;
1	Steadyframe Island 2611	176	13.993157386779785	20	-1.2217304706573486	\N	1798754129.601
\.
COPY public.room (secret_key, last_account, accounts, restricted) FROM stdin;
\\x89a26ce6ff5af4313027c5c83b06ae01d813535c527aa7dacc99c019b948136a	2	2	1
\.
COPY public.servers (id, address, world, players, most, draining, heard) FROM stdin;
\.
COPY public.steadyframe_schema (version) FROM stdin;
1
\.
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_name_key_key UNIQUE (name_key);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.flags
    ADD CONSTRAINT flags_pkey PRIMARY KEY (account, world, flag);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (first, second, world);
ALTER TABLE ONLY public.heroes
    ADD CONSTRAINT heroes_pkey PRIMARY KEY (account, world);
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (account, world);
ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);
CREATE INDEX accounts_address_idx ON public.accounts USING btree (address) WHERE (banned_until > (0)::double precision);
CREATE INDEX accounts_server_idx ON public.accounts USING btree (server) WHERE (server IS NOT NULL);
CREATE INDEX games_second_idx ON public.games USING btree (second);
