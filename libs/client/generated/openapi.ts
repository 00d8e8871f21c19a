// Generated from the OpenAPI document by `npm run sdk:types`. Do not edit.
export interface paths {
    "/v1/merchants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List every merchant with the admin key, or else the caller's sub-accounts
         * @description Needs the `read` scope.
         */
        get: operations["listMerchants"];
        put?: never;
        /**
         * Make a merchant with the admin key, or else a sub-account
         * @description Needs the `manage` scope.
         */
        post: operations["createMerchant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Tell whose key this is, and what it may do
         * @description Any key may call it.
         */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the keys that still work
         * @description Needs the `manage` scope.
         */
        get: operations["listKeys"];
        put?: never;
        /**
         * Make a key, with no scope that the caller lacks
         * @description Needs the `manage` scope.
         */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a key
         * @description Needs the `manage` scope.
         */
        get: operations["getKey"];
        put?: never;
        post?: never;
        /**
         * Revoke a key, in every gateway
         * @description Needs the `manage` scope.
         */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/console-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a short-lived link to the console
         * @description Needs the `manage` scope.
         */
        post: operations["createConsoleLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List endpoints
         * @description Needs the `read` scope.
         */
        get: operations["listEndpoints"];
        put?: never;
        /**
         * Make an endpoint
         * @description Needs the `manage` scope.
         */
        post: operations["createEndpoint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an endpoint, with its health and backlog
         * @description Needs the `read` scope.
         */
        get: operations["getEndpoint"];
        /**
         * Replace an endpoint's settings
         * @description A field left out goes back to its default. Credentials left out are kept; null removes them.
         *
         *     Needs the `manage` scope.
         */
        put: operations["replaceEndpoint"];
        post?: never;
        /**
         * Delete an endpoint, and suppress what waits for it
         * @description Needs the `manage` scope.
         */
        delete: operations["deleteEndpoint"];
        options?: never;
        head?: never;
        /**
         * Change some of an endpoint's settings
         * @description Null clears a field. `config` changes setting by setting; any other field is replaced whole.
         *
         *     Needs the `manage` scope.
         */
        patch: operations["updateEndpoint"];
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a webhook.test event to this endpoint alone
         * @description Needs the `manage` scope.
         */
        post: operations["testEndpoint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/rotate-secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rotate the signing secret; the old one signs too for a day
         * @description Needs the `manage` scope.
         */
        post: operations["rotateEndpointSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/retry-now": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make every waiting retry due
         * @description Needs the `manage` scope.
         */
        post: operations["retryEndpointNow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the versions of an endpoint's settings
         * @description Needs the `read` scope.
         */
        get: operations["listEndpointVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Go back to earlier settings, as a new version
         * @description `enabled`, `paused` and the signing secret stay as they are, and no replaced token comes back.
         *
         *     Needs the `manage` scope.
         */
        post: operations["rollBackEndpoint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/event-types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the catalogue by name, with the platform's entries
         * @description Needs the `read` scope.
         */
        get: operations["listEventTypes"];
        put?: never;
        /**
         * Add an event type to the catalogue
         * @description Needs the `manage` scope.
         */
        post: operations["createEventType"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/event-types/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an event type
         * @description Needs the `read` scope.
         */
        get: operations["getEventType"];
        /**
         * Add or replace an event type
         * @description Needs the `manage` scope.
         */
        put: operations["putEventType"];
        post?: never;
        /**
         * Take an event type out of the catalogue; it can still be published
         * @description Needs the `manage` scope.
         */
        delete: operations["deleteEventType"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/subjects/{subjectId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Tell what stands for a subject
         * @description Needs the `read` scope.
         */
        get: operations["getSubject"];
        put?: never;
        post?: never;
        /**
         * Erase a subject's payloads, for good
         * @description Once this is answered no new request starts. A platform's word covers its sub-accounts.
         *
         *     Needs the `manage` scope.
         */
        delete: operations["eraseSubject"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/subjects/{subjectId}/consent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Revoke consent with `denied`, or lift that with `granted`
         * @description Once this is answered no new request starts. A platform's word covers its sub-accounts.
         *
         *     Needs the `manage` scope.
         */
        put: operations["setSubjectConsent"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List events, each with its dispatches
         * @description Needs the `read` scope.
         */
        get: operations["listEvents"];
        put?: never;
        /**
         * Publish an event
         * @description The 202 comes once everything is durable in Kafka. After a 503, retry with an idempotency key.
         *
         *     Needs the `publish` scope.
         */
        post: operations["publishEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/events/{eventId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an event, with its payload
         * @description Needs the `read` scope.
         */
        get: operations["getEvent"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/dispatches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List dispatches: the audit trail
         * @description Needs the `read` scope.
         */
        get: operations["listDispatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/dispatches/analytics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count dispatches by when they were made, leaving out tests
         * @description Needs the `read` scope.
         */
        get: operations["getAnalytics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/dispatches/{dispatchId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a dispatch, with its attempts
         * @description Needs the `read` scope.
         */
        get: operations["getDispatch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/endpoints/{id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Show what this endpoint would get for an event, or why it got nothing
         * @description Takes a publish body as `event`, or the id of a stored event as `eventId`. Nothing is sent or stored.
         *
         *     Needs the `payloads` scope.
         */
        post: operations["previewEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/events/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send an event again
         * @description Makes a new dispatch for each endpoint subscribed now. The answer means accepted, not delivered.
         *
         *     Needs the `resend` scope.
         */
        post: operations["resendEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/replays": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List replays
         * @description Needs the `read` scope.
         */
        get: operations["listReplays"];
        put?: never;
        /**
         * Send a range of history again, oldest first
         * @description A replay by `status` goes only to the endpoints for which the event has that status, and none goes where a dispatch is unfinished. Subscriptions, filters and eligibility always apply.
         *
         *     Needs the `resend` scope.
         */
        post: operations["createReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/replays/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a replay
         * @description Needs the `read` scope.
         */
        get: operations["getReplay"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/replays/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause a replay
         * @description Dispatches that it has already queued go on. A finished replay stays as it is.
         *
         *     Needs the `resend` scope.
         */
        post: operations["pauseReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/replays/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume a paused replay
         * @description Needs the `resend` scope.
         */
        post: operations["resumeReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/replays/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a replay for good
         * @description Dispatches that it has already queued go on. A finished replay stays as it is.
         *
         *     Needs the `resend` scope.
         */
        post: operations["cancelReplay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/dispatches/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export the audit trail as CSV or JSON Lines
         * @description Streamed, and of any length. If it fails midway the connection is cut, so a whole answer has every line.
         *
         *     Needs the `read` scope.
         */
        get: operations["exportDispatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/events/batch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Publish a batch; one invalid event refuses it all
         * @description The 202 comes once everything is durable in Kafka. After a 503, retry with an idempotency key.
         *
         *     Needs the `publish` scope.
         */
        post: operations["publishEventBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        NewMerchant: {
            /** @example Loja Azul */
            name: string;
            /** @description Your own id for it. Making it again answers 200 with the one that exists. */
            externalId?: string;
            /** @description Its keys begin with `sl_test_`. A sandbox's sub-accounts are sandboxes too. */
            sandbox?: boolean;
            /** @description Of its first key; the caller's own by default */
            scopes?: ("publish" | "read" | "resend" | "manage" | "payloads")[];
        };
        CreatedMerchant: {
            /** @example Loja Azul */
            name: string;
            /** @example bus_019b76daa8000000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example false */
            isSubAccount: boolean;
            platformId: string | null;
            externalId: string | null;
            sandbox: boolean;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once: absent when the merchant already existed */
            apiKey?: string;
        };
        PageOffsets: {
            /** @example 0 */
            first: number;
            /** @example null */
            prev: number | null;
            /** @example 20 */
            next: number | null;
            /** @example 40 */
            last: number;
        };
        PagePosition: {
            /** @example 1 */
            current: number;
            /** @example 3 */
            total: number;
            offset: components["schemas"]["PageOffsets"];
        };
        /** @description The merchant that the call was made as */
        MerchantBlock: {
            /** @example Loja Azul */
            name: string;
            /** @example bus_019b76daa8000000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example false */
            isSubAccount: boolean;
        };
        Merchant: {
            /** @example Loja Azul */
            name: string;
            /** @example bus_019b76daa8000000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example false */
            isSubAccount: boolean;
            platformId: string | null;
            externalId: string | null;
            sandbox: boolean;
            /** Format: date-time */
            createdAt: string;
        };
        MerchantList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Merchant"][];
        };
        Me: {
            merchant: components["schemas"]["MerchantBlock"];
            sandbox: boolean;
            scopes: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /** Format: date-time */
            expiresAt: string | null;
        };
        NewKey: {
            /** @example Checkout service */
            name?: string;
            /**
             * @description The caller's own by default
             * @example [
             *       "publish"
             *     ]
             */
            scopes?: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /** @description Never later than the caller's own key */
            expiresInSeconds?: number;
        };
        CreatedKey: {
            /** @example key_019b76daa800000047be1d90a35c62f8 */
            id: string;
            merchantId: string;
            name: string | null;
            /** @example sl_live_…9f3c */
            hint: string;
            scopes: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @description Shown this once */
            apiKey: string;
        };
        Key: {
            /** @example key_019b76daa800000047be1d90a35c62f8 */
            id: string;
            merchantId: string;
            name: string | null;
            /** @example sl_live_…9f3c */
            hint: string;
            scopes: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        KeyList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Key"][];
        };
        NewConsoleLink: {
            /** @description A sub-account; the caller itself by default */
            merchantId?: string;
            /**
             * @description `read` by default
             * @example [
             *       "read",
             *       "resend"
             *     ]
             */
            scopes?: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /**
             * @description An hour by default
             * @example 3600
             */
            expiresInSeconds?: number;
        };
        ConsoleLink: {
            /** @example key_019b76daa800000047be1d90a35c62f8 */
            id: string;
            merchantId: string;
            name: string | null;
            /** @example sl_live_…9f3c */
            hint: string;
            scopes: ("publish" | "read" | "resend" | "manage" | "payloads")[];
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** @example https://malote.example/#token=sl_live_… */
            url: string;
            /** @description The key in the URL */
            token: string;
        };
        EndpointAuthorization: {
            /** @example Bearer */
            type: string;
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            value: string;
        };
        OAuth2: {
            /** @example https://shop.example/oauth/token */
            tokenUrl: string;
            clientId: string;
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            clientSecret: string;
            scope?: string;
            audience?: string;
            /**
             * @description Where the client's credentials go; `basic` by default
             * @enum {string}
             */
            clientAuth?: "basic" | "body";
        };
        Tls: {
            /** @description A private CA to trust, in PEM */
            ca?: string;
            /** @description A client certificate, in PEM */
            cert?: string;
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            key?: string;
        };
        Eligibility: {
            /**
             * @example [
             *       "ad_user_data"
             *     ]
             */
            consent?: string[];
            /**
             * @example [
             *       "tiktok"
             *     ]
             */
            channels?: string[];
            /** @example 604800 */
            maxAgeSeconds?: number;
        };
        NewEndpoint: {
            /**
             * @description The URL. Only a partner's kind may leave it out.
             * @example https://shop.example/hooks
             */
            endpoint?: string;
            /**
             * @description Picks the adapter. By default `"webhook"`.
             * @example webhook
             * @enum {string}
             */
            kind?: "webhook" | "selectwin" | "postback" | "meta" | "tiktok" | "ga4";
            /** @description The kind's own settings */
            config?: {
                [key: string]: unknown;
            };
            /** @example Order service */
            name?: string;
            /** @description Your own id for it. Making it again answers 200 with the one that exists. */
            externalId?: string;
            /** @description Kept for you, and never sent */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            headers?: {
                [key: string]: string;
            };
            authorization?: components["schemas"]["EndpointAuthorization"];
            oauth2?: components["schemas"]["OAuth2"];
            tls?: components["schemas"]["Tls"];
            /**
             * @description While false, dispatches are suppressed and can be replayed. By default `true`.
             * @example true
             */
            enabled?: boolean;
            /**
             * @description While true, dispatches wait and use no attempts. By default `false`.
             * @example false
             */
            paused?: boolean;
            /**
             * @description One deadline for the whole request. By default `15`.
             * @example 15
             */
            timeoutSeconds?: number;
            /**
             * @description Seconds before each retry. By default `[5,300,1800,7200,18000,36000,50400,72000,86400]`.
             * @example [
             *       5,
             *       300,
             *       1800,
             *       7200,
             *       18000,
             *       36000,
             *       50400,
             *       72000,
             *       86400
             *     ]
             */
            retrySchedule?: number[];
            /** @description Requests a second, across the cluster */
            rateLimit?: number;
            /**
             * @description Requests in flight, across the cluster. By default `64`.
             * @example 64
             */
            maxConcurrency?: number;
            /**
             * @description Events with one `resourceId` arrive in order. By default `false`.
             * @example false
             */
            ordered?: boolean;
            /**
             * @description A MongoDB-style query on `data`
             * @example {
             *       "amount": {
             *         "$gte": 1000
             *       }
             *     }
             */
            filter?: {
                [key: string]: unknown;
            };
            eligibility?: components["schemas"]["Eligibility"];
            /** @description `whsec_` and 24 to 64 bytes in base64; generated by default */
            secret?: string;
            /**
             * @description Types; `transaction.*` and `*` match many
             * @example [
             *       "transaction.*"
             *     ]
             */
            events: string[];
        };
        EndpointHealth: {
            /** @enum {string} */
            status: "healthy" | "throttled" | "failing";
            /**
             * Format: date-time
             * @description Every attempt since then has failed
             */
            failingSince: string | null;
            /** Format: date-time */
            breakerOpenedAt: string | null;
            /**
             * Format: date-time
             * @description The receiver asked for a rest
             */
            throttledUntil: string | null;
        };
        EndpointWithSecret: {
            /** @example Order service */
            name?: string;
            /** @description Kept for you, and never sent */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            headers?: {
                [key: string]: string;
            };
            authorization?: components["schemas"]["EndpointAuthorization"];
            oauth2?: components["schemas"]["OAuth2"];
            tls?: components["schemas"]["Tls"];
            /** @description Requests a second, across the cluster */
            rateLimit?: number;
            /**
             * @description A MongoDB-style query on `data`
             * @example {
             *       "amount": {
             *         "$gte": 1000
             *       }
             *     }
             */
            filter?: {
                [key: string]: unknown;
            };
            eligibility?: components["schemas"]["Eligibility"];
            /** @example https://shop.example/hooks */
            endpoint: string;
            /**
             * @example [
             *       "transaction.*"
             *     ]
             */
            events: string[];
            /** @enum {string} */
            kind: "webhook" | "selectwin" | "postback" | "meta" | "tiktok" | "ga4";
            config: {
                [key: string]: unknown;
            };
            enabled: boolean;
            /** @example false */
            paused: boolean;
            /** @example 15 */
            timeoutSeconds: number;
            /**
             * @example [
             *       5,
             *       300
             *     ]
             */
            retrySchedule: number[];
            /** @example 64 */
            maxConcurrency: number;
            /** @example false */
            ordered: boolean;
            /** @example wbe_019b76daa8000000a3c47e1f08d2b695 */
            id: string;
            /** @example bus_019b76daa8000000c1f5a3e27d90b846 */
            merchantId: string;
            externalId: string | null;
            /** @example 1 */
            version: number;
            health: components["schemas"]["EndpointHealth"];
            /** @enum {string|null} */
            waitingOn: "paused" | "rate_limit" | "breaker" | "order" | "credentials" | null;
            /**
             * @description Why Malote disabled it
             * @enum {string|null}
             */
            disabledReason: "gone" | "failing" | null;
            /**
             * @description Its dispatches that are not final yet
             * @example 0
             */
            backlog: number;
            /**
             * Format: date-time
             * @description Until then the secret before the last rotation signs too
             */
            previousSecretExpiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
            /** @description Shown this once: absent when the endpoint already existed */
            secret?: string;
        };
        Endpoint: {
            /** @example Order service */
            name?: string;
            /** @description Kept for you, and never sent */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            headers?: {
                [key: string]: string;
            };
            authorization?: components["schemas"]["EndpointAuthorization"];
            oauth2?: components["schemas"]["OAuth2"];
            tls?: components["schemas"]["Tls"];
            /** @description Requests a second, across the cluster */
            rateLimit?: number;
            /**
             * @description A MongoDB-style query on `data`
             * @example {
             *       "amount": {
             *         "$gte": 1000
             *       }
             *     }
             */
            filter?: {
                [key: string]: unknown;
            };
            eligibility?: components["schemas"]["Eligibility"];
            /** @example https://shop.example/hooks */
            endpoint: string;
            /**
             * @example [
             *       "transaction.*"
             *     ]
             */
            events: string[];
            /** @enum {string} */
            kind: "webhook" | "selectwin" | "postback" | "meta" | "tiktok" | "ga4";
            config: {
                [key: string]: unknown;
            };
            enabled: boolean;
            /** @example false */
            paused: boolean;
            /** @example 15 */
            timeoutSeconds: number;
            /**
             * @example [
             *       5,
             *       300
             *     ]
             */
            retrySchedule: number[];
            /** @example 64 */
            maxConcurrency: number;
            /** @example false */
            ordered: boolean;
            /** @example wbe_019b76daa8000000a3c47e1f08d2b695 */
            id: string;
            /** @example bus_019b76daa8000000c1f5a3e27d90b846 */
            merchantId: string;
            externalId: string | null;
            /** @example 1 */
            version: number;
            health: components["schemas"]["EndpointHealth"];
            /** @enum {string|null} */
            waitingOn: "paused" | "rate_limit" | "breaker" | "order" | "credentials" | null;
            /**
             * @description Why Malote disabled it
             * @enum {string|null}
             */
            disabledReason: "gone" | "failing" | null;
            /**
             * @description Its dispatches that are not final yet
             * @example 0
             */
            backlog: number;
            /**
             * Format: date-time
             * @description Until then the secret before the last rotation signs too
             */
            previousSecretExpiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        EndpointList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Endpoint"][];
        };
        EndpointFields: {
            /**
             * @description The URL. Only a partner's kind may leave it out.
             * @example https://shop.example/hooks
             */
            endpoint?: string;
            /**
             * @description Types; `transaction.*` and `*` match many
             * @example [
             *       "transaction.*"
             *     ]
             */
            events?: string[];
            /**
             * @description Picks the adapter. By default `"webhook"`.
             * @example webhook
             * @enum {string}
             */
            kind?: "webhook" | "selectwin" | "postback" | "meta" | "tiktok" | "ga4";
            /** @description The kind's own settings */
            config?: {
                [key: string]: unknown;
            };
            /** @example Order service */
            name?: string;
            /** @description Your own id for it. Making it again answers 200 with the one that exists. */
            externalId?: string;
            /** @description Kept for you, and never sent */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            headers?: {
                [key: string]: string;
            };
            authorization?: components["schemas"]["EndpointAuthorization"];
            oauth2?: components["schemas"]["OAuth2"];
            tls?: components["schemas"]["Tls"];
            /**
             * @description While false, dispatches are suppressed and can be replayed. By default `true`.
             * @example true
             */
            enabled?: boolean;
            /**
             * @description While true, dispatches wait and use no attempts. By default `false`.
             * @example false
             */
            paused?: boolean;
            /**
             * @description One deadline for the whole request. By default `15`.
             * @example 15
             */
            timeoutSeconds?: number;
            /**
             * @description Seconds before each retry. By default `[5,300,1800,7200,18000,36000,50400,72000,86400]`.
             * @example [
             *       5,
             *       300,
             *       1800,
             *       7200,
             *       18000,
             *       36000,
             *       50400,
             *       72000,
             *       86400
             *     ]
             */
            retrySchedule?: number[];
            /** @description Requests a second, across the cluster */
            rateLimit?: number;
            /**
             * @description Requests in flight, across the cluster. By default `64`.
             * @example 64
             */
            maxConcurrency?: number;
            /**
             * @description Events with one `resourceId` arrive in order. By default `false`.
             * @example false
             */
            ordered?: boolean;
            /**
             * @description A MongoDB-style query on `data`
             * @example {
             *       "amount": {
             *         "$gte": 1000
             *       }
             *     }
             */
            filter?: {
                [key: string]: unknown;
            };
            eligibility?: components["schemas"]["Eligibility"];
            /** @description `whsec_` and 24 to 64 bytes in base64; generated by default */
            secret?: string;
        };
        TestPing: {
            /** @description The event's id */
            id: string;
            /** @description The same as `id` */
            eventId: string;
            dispatchId: string;
        };
        SecretRotation: {
            /** @description Your own; generated by default */
            secret?: string;
            /** @description How long the old secret still signs; a day by default */
            overlapSeconds?: number;
        };
        EndpointVersion: {
            /** @example Order service */
            name?: string;
            /** @description Kept for you, and never sent */
            metadata?: {
                [key: string]: unknown;
            };
            /** @description Shown as `***`. In a change, `***` keeps the stored value. */
            headers?: {
                [key: string]: string;
            };
            authorization?: components["schemas"]["EndpointAuthorization"];
            oauth2?: components["schemas"]["OAuth2"];
            tls?: components["schemas"]["Tls"];
            /** @description Requests a second, across the cluster */
            rateLimit?: number;
            /**
             * @description A MongoDB-style query on `data`
             * @example {
             *       "amount": {
             *         "$gte": 1000
             *       }
             *     }
             */
            filter?: {
                [key: string]: unknown;
            };
            eligibility?: components["schemas"]["Eligibility"];
            /** @example https://shop.example/hooks */
            endpoint: string;
            /**
             * @example [
             *       "transaction.*"
             *     ]
             */
            events: string[];
            /** @enum {string} */
            kind: "webhook" | "selectwin" | "postback" | "meta" | "tiktok" | "ga4";
            config: {
                [key: string]: unknown;
            };
            enabled: boolean;
            /** @example false */
            paused: boolean;
            /** @example 15 */
            timeoutSeconds: number;
            /**
             * @example [
             *       5,
             *       300
             *     ]
             */
            retrySchedule: number[];
            /** @example 64 */
            maxConcurrency: number;
            /** @example false */
            ordered: boolean;
            /** @example 1 */
            version: number;
            /** Format: date-time */
            createdAt: string;
        };
        EndpointVersionList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["EndpointVersion"][];
        };
        Rollback: {
            /** @example 1 */
            version: number;
        };
        NewEventType: {
            /** @example A card payment was approved. */
            description?: string;
            /**
             * @description JSON Schemas for `data`, by `schemaVersion`. With any here, an event must fit the one that it names.
             * @example {
             *       "1": {
             *         "type": "object",
             *         "required": [
             *           "amount"
             *         ],
             *         "properties": {
             *           "amount": {
             *             "type": "integer"
             *           }
             *         }
             *       }
             *     }
             */
            schemas?: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            /** @example transaction.approved */
            name: string;
        };
        EventType: {
            /** @example transaction.approved */
            name: string;
            /** @description Whose entry it is: the caller's, or its platform's */
            merchantId: string;
            description: string | null;
            schemas: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        EventTypeList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["EventType"][];
        };
        EventTypeFields: {
            /** @example A card payment was approved. */
            description?: string;
            /**
             * @description JSON Schemas for `data`, by `schemaVersion`. With any here, an event must fit the one that it names.
             * @example {
             *       "1": {
             *         "type": "object",
             *         "required": [
             *           "amount"
             *         ],
             *         "properties": {
             *           "amount": {
             *             "type": "integer"
             *           }
             *         }
             *       }
             *     }
             */
            schemas?: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
        };
        Subject: {
            /** @example u1 */
            subjectId: string;
            /**
             * @description The purposes for which consent is withdrawn
             * @example [
             *       "ad_user_data"
             *     ]
             */
            revoked: string[];
            /** @example false */
            erased: boolean;
        };
        /** @description The last consent check. Its lists are empty when no consent was required or stated. */
        ConsentEvidence: {
            /**
             * @example [
             *       "ad_user_data"
             *     ]
             */
            required: string[];
            /**
             * @example {
             *       "ad_user_data": "granted"
             *     }
             */
            stated: {
                [key: string]: "granted" | "denied";
            };
            /** @example [] */
            revoked: string[];
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            decidedAt: string;
        };
        /** @description One event's journey to one endpoint, and its audit line */
        Dispatch: {
            /** @example wdi_019ca8bd42c00000c1f5a3e27d90b846 */
            id: string;
            /** @example bus_019ca8bd42c00000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example wbh_019ca8bd42c00000c1f5a3e27d90b846 */
            eventId: string;
            /**
             * @description The event's type
             * @example order.paid
             */
            event: string;
            /** @example wbe_019ca8bd42c00000c1f5a3e27d90b846 */
            endpointId: string;
            /**
             * @description The URL, with its credentials masked
             * @example https://shop.example/hooks
             */
            endpoint: string;
            /** @example webhook */
            kind: string;
            /**
             * @example pending
             * @enum {string}
             */
            status: "pending" | "retry_wait" | "delivered" | "dead_letter" | "suppressed";
            /**
             * @description Why it is a dead letter, or suppressed
             * @example attempts_exhausted
             * @enum {string|null}
             */
            reason: "attempts_exhausted" | "permanent_response" | "gone" | "invalid_payload" | "expired" | "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted" | null;
            /**
             * @description For `invalid_payload`, the field at fault
             * @example currency is required
             */
            detail: string | null;
            /**
             * @description What holds an unfinished dispatch back
             * @example paused
             * @enum {string|null}
             */
            waitingOn: "paused" | "rate_limit" | "breaker" | "order" | "credentials" | null;
            /**
             * @example publish
             * @enum {string}
             */
            trigger: "publish" | "resend" | "replay" | "test";
            /**
             * @description The `x-request-id` of its resend
             * @example 4f1c2b0e-7a55-4d0b-9a53-0c1f6a8e2d11
             */
            requestId: string | null;
            /** @example rpl_019ca8bd42c00000c1f5a3e27d90b846 */
            replayId: string | null;
            /** @example 1 */
            schemaVersion: string;
            consent: components["schemas"]["ConsentEvidence"];
            /** @example 1 */
            attempts: number;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            nextAttemptAt: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            lastAttemptAt: string | null;
            /** @example 200 */
            responseStatusCode: number | null;
            /**
             * @description In milliseconds
             * @example 84
             */
            responseTime: number | null;
            /**
             * @description The publisher's key, or else the event's id
             * @example order-1042-paid
             */
            idempotencyKey: string;
            /**
             * @description SHA-256 of `data`. Null for the moment until the event is listed.
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            payloadHash: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
        };
        /** @description Something that happened, and what became of it */
        Event: {
            /** @example wbh_019ca8bd42c00000c1f5a3e27d90b846 */
            id: string;
            /** @example bus_019ca8bd42c00000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example order.paid */
            type: string;
            /** @example order */
            resource: string | null;
            /** @example ord_1042 */
            resourceId: string | null;
            /**
             * @example [
             *       "eu"
             *     ]
             */
            tags: string[];
            /**
             * @description From each endpoint's latest dispatch
             * @example pending
             * @enum {string}
             */
            status: "pending" | "failed" | "delivered" | "suppressed";
            /** @example 1 */
            schemaVersion: string;
            /**
             * @description The publisher's key, or else the event's id
             * @example order-1042-paid
             */
            idempotencyKey: string;
            /**
             * @description SHA-256 of `data`
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            payloadHash: string;
            /**
             * @description Its subject was erased, and its payload with it
             * @example false
             */
            erased: boolean;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            occurredAt: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
            /** @description Oldest first */
            dispatches: components["schemas"]["Dispatch"][];
        };
        EventList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Event"][];
        };
        EventDetail: {
            /** @example wbh_019ca8bd42c00000c1f5a3e27d90b846 */
            id: string;
            /** @example bus_019ca8bd42c00000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example order.paid */
            type: string;
            /** @example order */
            resource: string | null;
            /** @example ord_1042 */
            resourceId: string | null;
            /**
             * @example [
             *       "eu"
             *     ]
             */
            tags: string[];
            /**
             * @description From each endpoint's latest dispatch
             * @example pending
             * @enum {string}
             */
            status: "pending" | "failed" | "delivered" | "suppressed";
            /** @example 1 */
            schemaVersion: string;
            /**
             * @description The publisher's key, or else the event's id
             * @example order-1042-paid
             */
            idempotencyKey: string;
            /**
             * @description SHA-256 of `data`
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            payloadHash: string;
            /**
             * @description Its subject was erased, and its payload with it
             * @example false
             */
            erased: boolean;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            occurredAt: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
            /** @description Oldest first */
            dispatches: components["schemas"]["Dispatch"][];
            /**
             * @description Any JSON value, byte for byte as published. Needs the `payloads` scope; absent once erased.
             * @example {
             *       "amount": 1990
             *     }
             */
            data?: ({
                [key: string]: unknown;
            } | null) | unknown[] | string | number | boolean;
            merchant: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
        };
        DispatchList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Dispatch"][];
        };
        StatusCounts: {
            /** @example 2 */
            pending: number;
            /** @example 3 */
            retry_wait: number;
            /** @example 980 */
            delivered: number;
            /** @example 20 */
            dead_letter: number;
            /** @example 15 */
            suppressed: number;
        };
        /** @description In milliseconds, within 5%; null when there is nothing to go by */
        Percentiles: {
            /** @example 38 */
            p50: number | null;
            /** @example 117 */
            p90: number | null;
            /** @example 166 */
            p95: number | null;
            /** @example 724 */
            p99: number | null;
        };
        DispatchFigures: {
            /** @example 1020 */
            total: number;
            byStatus: components["schemas"]["StatusCounts"];
            /**
             * @description The reasons that occur
             * @example {
             *       "attempts_exhausted": 20,
             *       "consent_missing": 5,
             *       "preserved_natively": 10
             *     }
             */
            byReason: {
                [key: string]: number;
            };
            /**
             * @description Those of the suppressed that Google already has. They are no loss.
             * @example 10
             */
            preservedNatively: number;
            /**
             * @description Delivered ÷ (delivered + dead letters)
             * @example 0.98
             */
            successRate: number | null;
            /** @description Of each dispatch's last attempt */
            responseTime: components["schemas"]["Percentiles"];
            /** @description From accepting the event, or its resend or replay, until delivery */
            acceptedToDelivered: components["schemas"]["Percentiles"];
        };
        PeriodFigures: {
            /** @example 1020 */
            total: number;
            byStatus: components["schemas"]["StatusCounts"];
            /**
             * @description The reasons that occur
             * @example {
             *       "attempts_exhausted": 20,
             *       "consent_missing": 5,
             *       "preserved_natively": 10
             *     }
             */
            byReason: {
                [key: string]: number;
            };
            /**
             * @description Those of the suppressed that Google already has. They are no loss.
             * @example 10
             */
            preservedNatively: number;
            /**
             * @description Delivered ÷ (delivered + dead letters)
             * @example 0.98
             */
            successRate: number | null;
            /** @description Of each dispatch's last attempt */
            responseTime: components["schemas"]["Percentiles"];
            /** @description From accepting the event, or its resend or replay, until delivery */
            acceptedToDelivered: components["schemas"]["Percentiles"];
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            start: string;
        };
        GroupFigures: {
            /** @example 1020 */
            total: number;
            byStatus: components["schemas"]["StatusCounts"];
            /**
             * @description The reasons that occur
             * @example {
             *       "attempts_exhausted": 20,
             *       "consent_missing": 5,
             *       "preserved_natively": 10
             *     }
             */
            byReason: {
                [key: string]: number;
            };
            /**
             * @description Those of the suppressed that Google already has. They are no loss.
             * @example 10
             */
            preservedNatively: number;
            /**
             * @description Delivered ÷ (delivered + dead letters)
             * @example 0.98
             */
            successRate: number | null;
            /** @description Of each dispatch's last attempt */
            responseTime: components["schemas"]["Percentiles"];
            /** @description From accepting the event, or its resend or replay, until delivery */
            acceptedToDelivered: components["schemas"]["Percentiles"];
            /**
             * @description The endpoint's id, the kind or the type
             * @example order.paid
             */
            key: string;
            series: components["schemas"]["PeriodFigures"][];
        };
        Analytics: {
            /**
             * Format: date-time
             * @description The first moment counted
             * @example 2026-03-01T09:30:00.000Z
             */
            initDate: string;
            /**
             * Format: date-time
             * @description The last moment counted
             * @example 2026-03-01T09:30:00.000Z
             */
            endDate: string;
            /**
             * @example day
             * @enum {string}
             */
            interval: "day" | "hour" | "week" | "month";
            /**
             * @example endpoint
             * @enum {string|null}
             */
            groupBy: "endpoint" | "kind" | "type" | null;
            totals: components["schemas"]["DispatchFigures"];
            /** @description The periods that have dispatches, oldest first */
            series: components["schemas"]["PeriodFigures"][];
            /** @description Largest first; empty without `groupby` */
            groups: components["schemas"]["GroupFigures"][];
            merchant: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
        };
        Attempt: {
            /** @example 1 */
            attempt: number;
            /**
             * Format: date-time
             * @description When the request began
             * @example 2026-03-01T09:30:00.000Z
             */
            at: string;
            /**
             * @description In milliseconds
             * @example 84
             */
            responseTime: number;
            /** @example 500 */
            responseStatusCode: number | null;
            /**
             * @description Why there was no whole answer
             * @example connection refused
             */
            error: string | null;
            /**
             * @description The version of the endpoint's settings that it used
             * @example 1
             */
            endpointVersion: number;
            /**
             * @description SHA-256 of what a partner was sent
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            requestHash?: string;
            /**
             * @description Its first 2 KiB. Needs the `payloads` scope, and goes when the subject is erased.
             * @example Internal Server Error
             */
            responseBody?: string;
            /**
             * @description As filled in. Needs the `payloads` scope, and goes when the subject is erased.
             * @example https://partner.example/pb?click=abc
             */
            url?: string;
        };
        DispatchDetail: {
            /** @example wdi_019ca8bd42c00000c1f5a3e27d90b846 */
            id: string;
            /** @example bus_019ca8bd42c00000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example wbh_019ca8bd42c00000c1f5a3e27d90b846 */
            eventId: string;
            /**
             * @description The event's type
             * @example order.paid
             */
            event: string;
            /** @example wbe_019ca8bd42c00000c1f5a3e27d90b846 */
            endpointId: string;
            /**
             * @description The URL, with its credentials masked
             * @example https://shop.example/hooks
             */
            endpoint: string;
            /** @example webhook */
            kind: string;
            /**
             * @example pending
             * @enum {string}
             */
            status: "pending" | "retry_wait" | "delivered" | "dead_letter" | "suppressed";
            /**
             * @description Why it is a dead letter, or suppressed
             * @example attempts_exhausted
             * @enum {string|null}
             */
            reason: "attempts_exhausted" | "permanent_response" | "gone" | "invalid_payload" | "expired" | "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted" | null;
            /**
             * @description For `invalid_payload`, the field at fault
             * @example currency is required
             */
            detail: string | null;
            /**
             * @description What holds an unfinished dispatch back
             * @example paused
             * @enum {string|null}
             */
            waitingOn: "paused" | "rate_limit" | "breaker" | "order" | "credentials" | null;
            /**
             * @example publish
             * @enum {string}
             */
            trigger: "publish" | "resend" | "replay" | "test";
            /**
             * @description The `x-request-id` of its resend
             * @example 4f1c2b0e-7a55-4d0b-9a53-0c1f6a8e2d11
             */
            requestId: string | null;
            /** @example rpl_019ca8bd42c00000c1f5a3e27d90b846 */
            replayId: string | null;
            /** @example 1 */
            schemaVersion: string;
            consent: components["schemas"]["ConsentEvidence"];
            /** @example 1 */
            attempts: number;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            nextAttemptAt: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            lastAttemptAt: string | null;
            /** @example 200 */
            responseStatusCode: number | null;
            /**
             * @description In milliseconds
             * @example 84
             */
            responseTime: number | null;
            /**
             * @description The publisher's key, or else the event's id
             * @example order-1042-paid
             */
            idempotencyKey: string;
            /**
             * @description SHA-256 of `data`. Null for the moment until the event is listed.
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            payloadHash: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
            history: components["schemas"]["Attempt"][];
            merchant: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
        };
        PreviewedRequest: {
            /** @example POST */
            method: string;
            /** @example https://shop.example/hooks */
            url: string;
            headers: {
                [key: string]: string;
            };
            /**
             * @description As text, byte for byte
             * @example {"amount":1990}
             */
            body: string | null;
        };
        Preview: {
            /**
             * @example would_send
             * @enum {string}
             */
            decision: "would_send" | "not_subscribed" | "filtered_out" | "made_later" | "suppressed" | "invalid_payload";
            /**
             * @description Why it is suppressed
             * @example consent_missing
             * @enum {string|null}
             */
            reason: "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted" | null;
            /**
             * @description For `invalid_payload`
             * @example data.currency is required with data.value
             */
            detail: string | null;
            /**
             * @description The version of the settings that gave the decision
             * @example 1
             */
            endpointVersion: number;
            consent?: components["schemas"]["ConsentEvidence"];
            /** @description What would be sent now, if anything. Credentials and signatures are masked. */
            request?: components["schemas"]["PreviewedRequest"];
            /** @description A stored event's dispatches to this endpoint, oldest first */
            dispatches: components["schemas"]["Dispatch"][];
        };
        ResendReceipt: {
            /** @example wbh_019b76daa8000000c1f5a3e27d90b846 */
            id: string;
            /**
             * @description False when no endpoint is subscribed
             * @example true
             */
            sended: boolean;
            merchant: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
        };
        /** @description The event list's filters */
        ReplayFilter: {
            /** @description Also search the caller's sub-accounts */
            subaccounts?: boolean;
            /** @description An endpoint's id, or a part of its URL */
            endpoint?: string;
            /**
             * @description Made on this UTC day
             * @example 2026-03-01
             */
            daterange?: string;
            /**
             * @description Made after this time or day
             * @example 2026-03-01T09:30:00Z
             */
            daterangegt?: string;
            /**
             * @description Made at or after this time or day
             * @example 2026-03-01T09:30:00Z
             */
            daterangegte?: string;
            /**
             * @description Made before this time or day
             * @example 2026-03-01T09:30:00Z
             */
            daterangelt?: string;
            /**
             * @description Made up to this time, or to the end of this day
             * @example 2026-03-01T09:30:00Z
             */
            daterangelte?: string;
            /** @description With `endpoint`, judged for that endpoint alone */
            status?: ("pending" | "failed" | "delivered" | "suppressed")[];
            /** @description Types, or prefixes such as `order.*` */
            type?: string[];
            eventid?: string;
            /** @example order */
            resource?: string;
            /** @example ord_1042 */
            resourceid?: string;
            tag?: string;
            /** @description The publisher's key, or the id of an event published without one */
            idempotencykey?: string;
        };
        NewReplay: {
            /**
             * @description Required without `endpointId`; `{}` is every event
             * @example {
             *       "status": [
             *         "failed",
             *         "suppressed"
             *       ],
             *       "daterangegte": "2026-03-01"
             *     }
             */
            filter?: components["schemas"]["ReplayFilter"];
            /** @description Only this endpoint, which then also gets events older than itself */
            endpointId?: string;
            /** @description Events a second. Without it, as fast as they are delivered. */
            ratePerSecond?: number;
            /**
             * @description Only count the events that match
             * @default false
             */
            dryRun?: boolean;
        };
        Replay: {
            /**
             * @description Null for a dry run, which is not kept
             * @example rpl_019ca8bd42c00000c1f5a3e27d90b846
             */
            id: string | null;
            /**
             * @description `completed` once every dispatch is final
             * @example running
             * @enum {string}
             */
            status: "running" | "paused" | "canceled" | "completed";
            /** @example false */
            dryRun: boolean;
            /**
             * @example {
             *       "status": [
             *         "failed",
             *         "suppressed"
             *       ],
             *       "daterangegte": "2026-03-01"
             *     }
             */
            filter: components["schemas"]["ReplayFilter"];
            /** @example wbe_019ca8bd42c00000c1f5a3e27d90b846 */
            endpointId: string | null;
            /** @example 100 */
            ratePerSecond: number | null;
            /**
             * @description Events that match the filter
             * @example 5000
             */
            matched: number;
            /**
             * @description Those of them that it has been through
             * @example 3000
             */
            processed: number;
            /**
             * @description Dispatches made so far, finished or not
             * @example 3000
             */
            queued: number;
            /** @example 2890 */
            delivered: number;
            /** @example 4 */
            deadLetter: number;
            /** @example 6 */
            suppressed: number;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
            /**
             * Format: date-time
             * @description When it was completed or canceled
             * @example 2026-03-01T09:30:00.000Z
             */
            finishedAt: string | null;
        };
        ReplayList: {
            /** @example 0 */
            offset: number;
            /** @example 20 */
            limit: number;
            /** @example 50 */
            total: number;
            /** @description There when more rows match than `total` says */
            totalIsCapped?: boolean;
            hasMore: boolean;
            nextCursor: string | null;
            page: components["schemas"]["PagePosition"];
            /** @description Absent for the admin key */
            merchant?: components["schemas"]["MerchantBlock"];
            _links: {
                [key: string]: components["schemas"]["Link"];
            };
            data: components["schemas"]["Replay"][];
        };
        ExportedAttempt: {
            /** @example 1 */
            attempt: number;
            /**
             * Format: date-time
             * @description When the request began
             * @example 2026-03-01T09:30:00.000Z
             */
            at: string;
            /**
             * @description In milliseconds
             * @example 84
             */
            responseTime: number;
            /** @example 500 */
            responseStatusCode: number | null;
            /**
             * @description Why there was no whole answer
             * @example connection refused
             */
            error: string | null;
            /**
             * @description The version of the endpoint's settings that it used
             * @example 1
             */
            endpointVersion: number;
            /**
             * @description SHA-256 of what a partner was sent
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            requestHash?: string;
        };
        /** @description One line of an export in JSON Lines */
        ExportedDispatch: {
            /** @example wdi_019ca8bd42c00000c1f5a3e27d90b846 */
            id: string;
            /** @example bus_019ca8bd42c00000c1f5a3e27d90b846 */
            merchantId: string;
            /** @example wbh_019ca8bd42c00000c1f5a3e27d90b846 */
            eventId: string;
            /**
             * @description The event's type
             * @example order.paid
             */
            event: string;
            /** @example wbe_019ca8bd42c00000c1f5a3e27d90b846 */
            endpointId: string;
            /**
             * @description The URL, with its credentials masked
             * @example https://shop.example/hooks
             */
            endpoint: string;
            /** @example webhook */
            kind: string;
            /**
             * @example pending
             * @enum {string}
             */
            status: "pending" | "retry_wait" | "delivered" | "dead_letter" | "suppressed";
            /**
             * @description Why it is a dead letter, or suppressed
             * @example attempts_exhausted
             * @enum {string|null}
             */
            reason: "attempts_exhausted" | "permanent_response" | "gone" | "invalid_payload" | "expired" | "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted" | null;
            /**
             * @description For `invalid_payload`, the field at fault
             * @example currency is required
             */
            detail: string | null;
            /**
             * @description What holds an unfinished dispatch back
             * @example paused
             * @enum {string|null}
             */
            waitingOn: "paused" | "rate_limit" | "breaker" | "order" | "credentials" | null;
            /**
             * @example publish
             * @enum {string}
             */
            trigger: "publish" | "resend" | "replay" | "test";
            /**
             * @description The `x-request-id` of its resend
             * @example 4f1c2b0e-7a55-4d0b-9a53-0c1f6a8e2d11
             */
            requestId: string | null;
            /** @example rpl_019ca8bd42c00000c1f5a3e27d90b846 */
            replayId: string | null;
            /** @example 1 */
            schemaVersion: string;
            consent: components["schemas"]["ConsentEvidence"];
            /** @example 1 */
            attempts: number;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            nextAttemptAt: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            lastAttemptAt: string | null;
            /** @example 200 */
            responseStatusCode: number | null;
            /**
             * @description In milliseconds
             * @example 84
             */
            responseTime: number | null;
            /**
             * @description The publisher's key, or else the event's id
             * @example order-1042-paid
             */
            idempotencyKey: string;
            /**
             * @description SHA-256 of `data`. Null for the moment until the event is listed.
             * @example 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
             */
            payloadHash: string | null;
            /**
             * Format: date-time
             * @example 2026-03-01T09:30:00.000Z
             */
            createdAt: string;
            history: components["schemas"]["ExportedAttempt"][];
        };
        Link: {
            /** @example https://malote.example/v1/webhooks/events */
            href: string;
            /** @example GET */
            method: string;
            /** @example List all webhook events. */
            description: string;
        };
        NewEvent: {
            /** @example transaction.approved */
            type: string;
            /**
             * @description Any JSON value. It is kept byte for byte.
             * @example {
             *       "amount": 1990
             *     }
             */
            data: unknown;
            /** @example transaction */
            resource?: string;
            /**
             * @description Ordered endpoints keep the order within it
             * @example tra_1
             */
            resourceId?: string;
            /** @description To search by */
            tags?: string[];
            /** @example 2026-03-01T09:30:00Z */
            occurredAt?: string;
            /** @description "1" by default */
            schemaVersion?: string;
            /** @description The person that it is about, for consent and erasure */
            subjectId?: string;
            /**
             * @description By purpose, in any letter case
             * @example {
             *       "ad_user_data": "granted"
             *     }
             */
            consent?: {
                [key: string]: "granted" | "denied";
            };
            attribution?: {
                channel?: string;
                clickId?: string;
                native?: boolean;
            } & {
                [key: string]: string | number | boolean;
            };
            /** @description Does what the Idempotency-Key header does */
            idempotencyKey?: string;
            /** @description For a platform: the sub-account whose event this is */
            merchantId?: string;
        };
        NewEventBatch: {
            events: components["schemas"]["NewEvent"][];
        };
        AcceptedEvent: {
            /** @example wbh_019b76daa8000000e6091cb4f2a7d358 */
            id: string;
            type: string;
            /** Format: date-time */
            createdAt: string;
        };
        AcceptedEventBatch: {
            data: {
                /** @example wbh_019b76daa8000000e6091cb4f2a7d358 */
                id: string;
            }[];
        };
        ErrorEnvelope: {
            error: {
                status: string;
                statusCode: number;
                /** @enum {string} */
                category: "validation" | "authentication" | "authorization" | "client" | "rate_limit" | "server";
                /** @enum {string} */
                code: "invalidParameters" | "unauthorized" | "actingAccountInvalid" | "forbidden" | "notFound" | "idempotencyConflict" | "payloadErased" | "payloadTooLarge" | "rateLimited" | "serverError" | "unavailable";
                message: string;
                params?: {
                    [key: string]: string;
                }[];
                retryAfterMinutes?: number;
            };
        };
    };
    responses: {
        /** @description `invalidParameters`: The request is malformed; `params` names the fields. */
        Error400: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `unauthorized`: The key is missing, unknown, revoked or expired. `actingAccountInvalid`: The key may not act as the merchant in X-Selectwin-Account. */
        Error401: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `forbidden`: The key may not do this. */
        Error403: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `notFound`: It does not exist, or is another merchant's. */
        Error404: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `idempotencyConflict`: The idempotency key was used with another body. */
        Error409: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `payloadErased`: The event's subject was erased. */
        Error410: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `payloadTooLarge`: The body is too large. */
        Error413: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `rateLimited`: Too many calls; wait for Retry-After. */
        Error429: {
            headers: {
                /** @description Seconds */
                "Retry-After"?: number;
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `serverError`: A fault of Malote's own. */
        Error500: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
        /** @description `unavailable`: Kafka or Postgres is away, or Malote is overloaded; wait for Retry-After. */
        Error503: {
            headers: {
                /** @description Seconds */
                "Retry-After"?: number;
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorEnvelope"];
            };
        };
    };
    parameters: {
        /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
        ActingAccount: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listMerchants: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
                externalid?: string;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MerchantList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createMerchant: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMerchant"];
            };
        };
        responses: {
            /** @description One with this `externalId` already exists */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedMerchant"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedMerchant"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeyList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedKey"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createConsoleLink: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewConsoleLink"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConsoleLink"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listEndpoints: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
                externalid?: string;
                /** @description For a platform: its sub-accounts' endpoints too */
                subaccounts?: boolean;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEndpoint"];
            };
        };
        responses: {
            /** @description One with this `externalId` already exists */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointWithSecret"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointWithSecret"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    replaceEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEndpoint"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    deleteEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    updateEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EndpointFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    testEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestPing"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    rotateEndpointSecret: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SecretRotation"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointWithSecret"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    retryEndpointNow: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listEndpointVersions: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointVersionList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    rollBackEndpoint: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rollback"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listEventTypes: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventTypeList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createEventType: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEventType"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventType"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getEventType: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventType"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    putEventType: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EventTypeFields"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventType"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    deleteEventType: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getSubject: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                subjectId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subject"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    eraseSubject: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                subjectId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subject"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    setSubjectConsent: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                subjectId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: "granted" | "denied";
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subject"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
                /** @description An endpoint's id, or a part of its URL */
                endpoint?: string;
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                /** @description With `endpoint`, judged for that endpoint alone */
                status?: ("pending" | "failed" | "delivered" | "suppressed")[];
                /** @description Types, or prefixes such as `order.*` */
                type?: string[];
                eventid?: string;
                resource?: string;
                resourceid?: string;
                tag?: string;
                /** @description The publisher's key, or the id of an event published without one */
                idempotencykey?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    publishEvent: {
        parameters: {
            query?: never;
            header?: {
                /** @description For 24 hours, the same key and body give the same event */
                "Idempotency-Key"?: string;
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEvent"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AcceptedEvent"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getEvent: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                eventId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventDetail"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listDispatches: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
                /** @description An endpoint's id, or a part of its URL */
                endpoint?: string;
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                status?: ("pending" | "retry_wait" | "delivered" | "dead_letter" | "suppressed")[];
                reason?: ("attempts_exhausted" | "permanent_response" | "gone" | "invalid_payload" | "expired" | "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted")[];
                eventid?: string;
                /** @description The status code of the last answer */
                responsestatus?: number;
                /** @description Only those that wait for a retry or are dead letters */
                onlyerrored?: boolean;
                /** @description The `x-request-id` of the resend that made them */
                requestid?: string;
                replayid?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DispatchList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getAnalytics: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
                /** @description An endpoint's id, or a part of its URL */
                endpoint?: string;
                /** @description From this time or day. By default, the last 30 days. */
                initdate?: string;
                /** @description Up to this time, or to the end of this day. By default, today. */
                enddate?: string;
                /** @description In UTC; weeks begin on Monday */
                interval?: "day" | "hour" | "week" | "month";
                groupby?: "endpoint" | "kind" | "type";
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Analytics"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getDispatch: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                dispatchId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DispatchDetail"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    previewEvent: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    event: components["schemas"]["NewEvent"];
                } | {
                    eventId: string;
                };
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            410: components["responses"]["Error410"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    resendEvent: {
        parameters: {
            query?: {
                /** @description Only this endpoint, if it is subscribed */
                endpointId?: string;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResendReceipt"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            410: components["responses"]["Error410"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    listReplays: {
        parameters: {
            query?: {
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                limit?: number;
                /** @description Rows to skip. A cursor is faster on deep pages. */
                offset?: number;
                /** @description The `nextCursor` of the page before */
                cursor?: string;
                /** @description By when each was made */
                sort?: "descending" | "ascending";
                status?: ("running" | "paused" | "canceled" | "completed")[];
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReplayList"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    createReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewReplay"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    getReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    pauseReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    resumeReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    cancelReplay: {
        parameters: {
            query?: never;
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    exportDispatches: {
        parameters: {
            query?: {
                /** @description Also search the caller's sub-accounts */
                subaccounts?: boolean;
                /** @description An endpoint's id, or a part of its URL */
                endpoint?: string;
                /** @description Made on this UTC day */
                daterange?: string;
                /** @description Made after this time or day */
                daterangegt?: string;
                /** @description Made at or after this time or day */
                daterangegte?: string;
                /** @description Made before this time or day */
                daterangelt?: string;
                /** @description Made up to this time, or to the end of this day */
                daterangelte?: string;
                status?: ("pending" | "retry_wait" | "delivered" | "dead_letter" | "suppressed")[];
                reason?: ("attempts_exhausted" | "permanent_response" | "gone" | "invalid_payload" | "expired" | "consent_missing" | "consent_revoked" | "subject_erased" | "not_attributed" | "preserved_natively" | "too_old" | "endpoint_disabled" | "endpoint_deleted")[];
                eventid?: string;
                /** @description The status code of the last answer */
                responsestatus?: number;
                /** @description Only those that wait for a retry or are dead letters */
                onlyerrored?: boolean;
                /** @description The `x-request-id` of the resend that made them */
                requestid?: string;
                replayid?: string;
                format?: "csv" | "jsonl";
                /** @description By when each was made */
                sort?: "ascending" | "descending";
                /** @description Begin a CSV with a byte order mark, which tells Excel it is UTF-8 */
                bom?: boolean;
            };
            header?: {
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /** @example id,createdAt,merchantId,eventId,event,schemaVersion,endpointId,endpoint,kind,trigger,requestId,replayId,status,reason,detail,waitingOn,consentRequired,consentStated,consentRevoked,consentDecidedAt,attempts,lastAttemptAt,nextAttemptAt,responseStatusCode,responseTime,attemptTimes,responseStatusCodes,responseTimes,endpointVersions,requestHashes,errors,idempotencyKey,payloadHash */
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            429: components["responses"]["Error429"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
    publishEventBatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Gives each event that has no key of its own this one, with a colon and its index */
                "Idempotency-Key"?: string;
                /** @description Acts as this sub-account with a platform's key, or as any merchant with the admin key */
                "X-Selectwin-Account"?: components["parameters"]["ActingAccount"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEventBatch"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AcceptedEventBatch"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            500: components["responses"]["Error500"];
            503: components["responses"]["Error503"];
        };
    };
}
