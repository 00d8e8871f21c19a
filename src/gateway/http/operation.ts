import { STATUS_CODES } from 'node:http';
import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { ApiExtension, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { RefusalCode } from '#domain/refusal.js';

export interface OperationNotes {
  description?: string;
  /** 200 by default. */
  status?: number;
  returns?: Type;
  /** Beyond those that any route may answer, and `notFound` for a route with an id in its path. */
  errors?: RefusalCode[];
}

export const ERRORS_EXTENSION = 'x-errors';

/** Sets a route's status and documents it. The handler's name is its `operationId`. */
export const Operation = (summary: string, { description, status = 200, returns, errors = [] }: OperationNotes) =>
  applyDecorators(
    HttpCode(status),
    ApiOperation({ summary, description }),
    ApiResponse({ status, type: returns, description: STATUS_CODES[status] }),
    ApiExtension(ERRORS_EXTENSION, errors),
  );
