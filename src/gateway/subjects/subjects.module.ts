import { Module } from '@nestjs/common';
import { SubjectsController } from './subjects.controller.js';
import { Subjects } from './subjects.js';

@Module({ controllers: [SubjectsController], providers: [Subjects] })
export class SubjectsModule {}
