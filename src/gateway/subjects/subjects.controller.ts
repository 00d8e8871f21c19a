import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/caller.js';
import { Scope } from '../auth/scope.js';
import { Operation } from '../http/operation.js';
import { CONSENT_SCHEMA } from '../publishing/event-schema.js';
import { Subject, Subjects } from './subjects.js';

const ONCE_ANSWERED = "Once this is answered no new request starts. A platform's word covers its sub-accounts.";

@ApiTags('Subjects')
@Controller('v1/subjects/:subjectId')
export class SubjectsController {
  constructor(private readonly subjects: Subjects) {}

  @Get()
  @Scope('read')
  @Operation('Tell what stands for a subject', { returns: Subject })
  getSubject(@Caller() { merchant }: Caller, @Param('subjectId') subjectId: string): Promise<Subject> {
    return this.subjects.get(merchant, subjectId);
  }

  @Put('consent')
  @Scope('manage')
  @Operation('Revoke consent with `denied`, or lift that with `granted`', {
    description: ONCE_ANSWERED,
    returns: Subject,
  })
  @ApiBody({ schema: { ...(CONSENT_SCHEMA as object), minProperties: 1, example: { ad_user_data: 'denied' } } })
  setSubjectConsent(
    @Caller() { merchant }: Caller,
    @Param('subjectId') subjectId: string,
    @Body() body: unknown,
  ): Promise<Subject> {
    return this.subjects.setConsent(merchant, subjectId, body);
  }

  @Delete()
  @Scope('manage')
  @Operation("Erase a subject's payloads, for good", { description: ONCE_ANSWERED, returns: Subject })
  eraseSubject(@Caller() { merchant }: Caller, @Param('subjectId') subjectId: string): Promise<Subject> {
    return this.subjects.erase(merchant, subjectId);
  }
}
