asyncapi: 3.0.0
id: urn:malote:dispatches
defaultContentType: application/json
info:
  title: Malote's delivery stream
  version: '1'
  description: >-
    What became of every event, for the operator's own systems. Facts may come twice and in any order: drop repeats by
    `factId`, and let `DispatchDelivered` beat any other outcome of its dispatch. Within a `version`, fields are only
    ever added.
channels:
  dispatches:
    address: '{prefix}.dispatches'
    description: Keyed by event id, and kept for the retention period. A reader sees every merchant.
    parameters:
      prefix:
        description: MALOTE_TOPIC_PREFIX
        default: malote
    messages:
      EventRouted:
        name: EventRouted
        payload:
          $ref: ./EventRouted.json
        bindings:
          $ref: '#/components/messageBindings/keyedByEvent'
      DispatchAttempted:
        name: DispatchAttempted
        payload:
          $ref: ./DispatchAttempted.json
        bindings:
          $ref: '#/components/messageBindings/keyedByEvent'
      DispatchDelivered:
        name: DispatchDelivered
        payload:
          $ref: ./DispatchDelivered.json
        bindings:
          $ref: '#/components/messageBindings/keyedByEvent'
      DispatchFailed:
        name: DispatchFailed
        payload:
          $ref: ./DispatchFailed.json
        bindings:
          $ref: '#/components/messageBindings/keyedByEvent'
      DispatchSuppressed:
        name: DispatchSuppressed
        payload:
          $ref: ./DispatchSuppressed.json
        bindings:
          $ref: '#/components/messageBindings/keyedByEvent'
operations:
  recordFact:
    action: send
    summary: Malote records each routing, request and outcome.
    channel:
      $ref: '#/channels/dispatches'
components:
  messageBindings:
    keyedByEvent:
      kafka:
        key:
          type: string
          description: The event id
